import { LIMITS } from "@coursewright/contracts";
import type { VNode } from "preact";
import { DocsFields, docsIn } from "../home/docs-fields.tsx";
import { TOPIC } from "../home/request-form.tsx";
import { KeySetup } from "../model/key-setup.tsx";
import { ModelFields, modelIn } from "../model/model-fields.tsx";
import { remember } from "../shell/storage.ts";
import { ActionError } from "../ui/states.tsx";
import { numberIn, submitted } from "../ui/submitted.ts";
import { useAction } from "../ui/use-action.ts";
import { ChangeOutline } from "./outline-decision.tsx";
import type { OpenCourse } from "./use-course.ts";

/** Whatever a pause or a failure may advise, but for the cap, which stands with the spend. */
export function WaysOn({ course }: { course: OpenCourse }): VNode {
  const { needsDocs, unpriced, outline, stage, status, engine, request } = course.view;
  const action = useAction();
  const withDocs = submitted(({ lessons }, form) =>
    action.run(async () => {
      const docs = await docsIn(form);
      await course.steer("resume", { lessons: numberIn(lessons), ...(docs.length > 0 && { docs }) });
    }),
  );
  const withModel = submitted((fields) =>
    action.run(() => course.steer("resume", { ...modelIn(fields), maxCalls: numberIn(fields.maxCalls) })),
  );

  return (
    <section class="card raised stack">
      <h2>Ways to go on</h2>
      {needsDocs && (
        <form class="stack" onSubmit={withDocs}>
          <DocsFields ifEmpty="The same as before" />
          <div class="row end">
            <label class="grow">
              Or fewer lessons
              <input name="lessons" type="number" min={1} max={LIMITS.lessons} />
            </label>
            <button type="submit" class="primary" aria-busy={action.busy}>
              Go on with these
            </button>
          </div>
        </form>
      )}
      {outline && stage === "plan" && (
        <>
          <ChangeOutline
            label="Say the change in other words"
            onChange={(change) => action.run(() => course.steer("plan", { change }))}
          />
          <div class="row">
            <button type="button" onClick={() => action.run(() => course.steer("plan", { accept: true }))}>
              Accept the outline as it was
            </button>
          </div>
        </>
      )}
      <details open={unpriced.length > 0}>
        <summary>Another model, a price or more calls</summary>
        <form class="stack" onSubmit={withModel}>
          <div class="fields">
            <ModelFields usual={`The same (${engine})`} />
            <label>
              The most model calls
              <input name="maxCalls" type="number" min={1} max={LIMITS.calls} placeholder="As before" />
            </label>
          </div>
          <div class="row">
            <button type="submit" aria-busy={action.busy}>
              Go on with this model
            </button>
          </div>
        </form>
      </details>
      <details>
        <summary>Another key</summary>
        <KeySetup onSaved={(choice) => course.steer("resume", choice)} />
      </details>
      {status === "failed" && !outline && (
        <button
          type="button"
          onClick={() => {
            remember(TOPIC, JSON.stringify(request));
            location.hash = "#/";
          }}
        >
          Ask again, in other words or with other docs
        </button>
      )}
      <ActionError of={action} />
    </section>
  );
}
