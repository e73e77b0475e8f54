import { Estimate, formatUsd, LIMITS } from "@coursewright/contracts";
import type { VNode } from "preact";
import { useContext, useState } from "preact/hooks";
import { ModelFields, modelIn } from "../model/model-fields.tsx";
import { post } from "../shell/gateway.ts";
import { ServerContext } from "../shell/server-context.ts";
import { Notice } from "../ui/states.tsx";
import { type Fields, fieldsOf, numberIn } from "../ui/submitted.ts";
import { useLoad } from "../ui/use-load.ts";

/** What a form's `BudgetFields` ask for. */
export function budgetIn(fields: Fields): object {
  return { lessons: numberIn(fields.lessons), capUsd: numberIn(fields.capUsd), ...modelIn(fields) };
}

/** The choices that decide what a course costs, and the estimate for them. */
export function BudgetFields(): VNode {
  const server = useContext(ServerContext);
  const [fields, setFields] = useState<Fields>({});
  const { value, error } = useLoad(
    async () =>
      fields.engine || server.engine
        ? post("/estimates", { request: "An estimate", ...budgetIn(fields) }, Estimate)
        : null,
    [fields, server.engine],
  );
  function read({ target }: Event): void {
    const { form } = target as HTMLInputElement;
    if (form) setFields(fieldsOf(form));
  }
  return (
    <>
      <details onChange={read}>
        <summary>Length, cap and model</summary>
        <div class="fields">
          <label>
            Lessons
            <input name="lessons" type="number" min={1} max={LIMITS.lessons} placeholder="To fit your time" />
          </label>
          <label>
            Cap in USD
            <input name="capUsd" type="number" min={0.0001} step="any" placeholder={`${value?.capUsd ?? ""}`} />
          </label>
          <ModelFields usual={server.engine ? `Default (${server.engine})` : "None"} />
        </div>
      </details>
      {error && <Notice tone="warn">{error}</Notice>}
      {value && !error && (
        <p class="muted small">
          About {formatUsd(value.usd)} in {value.calls} calls, with a cap of {formatUsd(value.capUsd)}.
          {value.recipients.length > 0 &&
            ` Your topic and passages of the docs go to ${value.recipients.join(" and ")}.`}
        </p>
      )}
    </>
  );
}
