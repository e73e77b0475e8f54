import { countOf, formatUsd, LIMITS } from "@coursewright/contracts";
import type { VNode } from "preact";
import { ActionError } from "../ui/states.tsx";
import { submitted } from "../ui/submitted.ts";
import { useAction } from "../ui/use-action.ts";
import type { OpenCourse } from "./use-course.ts";

export function Spend({ course }: { course: OpenCourse }): VNode {
  const { spentUsd, capUsd, calls, status, engine, neededCapUsd } = course.view;
  const action = useAction();
  const raise = submitted(({ cap }) => action.run(() => course.steer("resume", { capUsd: Number(cap) })));
  return (
    <section class="card stack tight">
      <h2 class="eyebrow">Spend</h2>
      <p>
        <span class="figure">{formatUsd(spentUsd)}</span> <span class="muted">of a {formatUsd(capUsd)} cap</span>
      </p>
      <progress aria-label="Spend against the cap" value={spentUsd} max={capUsd} />
      <p class="muted small">
        {countOf(calls, "model call")}
        {engine === "replay" ? ", replayed from a recording" : ` to ${engine}`}
      </p>
      {engine !== "replay" && (
        <details open={neededCapUsd !== null}>
          <summary>Raise the cap</summary>
          {neededCapUsd !== null && <p class="small">It needs about {formatUsd(neededCapUsd)} to finish.</p>}
          <form class="row end" onSubmit={raise}>
            <label class="grow">
              New cap in USD
              <input
                key={neededCapUsd}
                defaultValue={neededCapUsd ?? ""}
                name="cap"
                type="number"
                required
                step="any"
                min={capUsd}
                max={LIMITS.capUsd}
              />
            </label>
            <button type="submit" aria-busy={action.busy}>
              {status === "paused" || status === "failed" ? "Raise and go on" : "Raise"}
            </button>
          </form>
        </details>
      )}
      <ActionError of={action} />
    </section>
  );
}
