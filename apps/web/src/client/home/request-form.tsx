import { CourseRequest, CourseSummary, LIMITS } from "@coursewright/contracts";
import type { VNode } from "preact";
import { useContext } from "preact/hooks";
import { z } from "zod";
import { post } from "../shell/gateway.ts";
import { hrefOf } from "../shell/route.ts";
import { ServerContext } from "../shell/server-context.ts";
import { Icon } from "../ui/icon.tsx";
import { ActionError, Notice } from "../ui/states.tsx";
import { type Fields, submitted } from "../ui/submitted.ts";
import { useAction } from "../ui/use-action.ts";
import { useRemembered } from "../ui/use-remembered.ts";
import { BudgetFields, budgetIn } from "./budget-fields.tsx";
import { DocsFields, docsIn } from "./docs-fields.tsx";

/** Where a topic that is not sent yet is remembered. */
export const TOPIC = "topic";

export function RequestForm(): VNode {
  const server = useContext(ServerContext);
  const [request = "", setRequest] = useRemembered(TOPIC, z.string());
  const action = useAction();
  const isDemo = request.trim() === server.demo;

  async function start(fields: Fields, form: HTMLFormElement): Promise<void> {
    if (!isDemo && !fields.engine && !server.engine) throw new Error("A course needs a model, and none is set up yet.");
    const wishes = isDemo
      ? await post("/demo", {}, CourseRequest)
      : { request, docs: await docsIn(form), ...budgetIn(fields) };
    const { id } = await post("/courses", { ...wishes, confirmPlan: true }, CourseSummary);
    setRequest(undefined);
    location.hash = hrefOf(id);
  }

  return (
    <form class="card raised stack" onSubmit={submitted((fields, form) => action.run(() => start(fields, form)))}>
      <label>
        Your topic
        <textarea
          class="request"
          required
          rows={2}
          maxLength={LIMITS.requestChars}
          placeholder="I want to learn Terraform so I can review my team's modules"
          value={request}
          onInput={({ currentTarget }) => setRequest(currentTarget.value)}
        />
      </label>
      {isDemo ? (
        <Notice tone="info">
          This is the demo. The model's replies are a recording, so no key is needed and nothing is spent. All else runs
          live.
        </Notice>
      ) : (
        <>
          <DocsFields ifEmpty="Found for you, if you give none" />
          <BudgetFields />
        </>
      )}
      <ActionError of={action} />
      <div class="row">
        <button type="submit" class="primary" aria-busy={action.busy}>
          Build my course <Icon name="next" />
        </button>
        {server.demo !== null && !isDemo && (
          <button type="button" onClick={() => setRequest(server.demo ?? "")}>
            Try the demo, with no key
          </button>
        )}
      </div>
    </form>
  );
}
