import { countOf, type RefreshView } from "@coursewright/contracts";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { DocsFields, docsIn } from "../home/docs-fields.tsx";
import { ActionError, Notice } from "../ui/states.tsx";
import { submitted } from "../ui/submitted.ts";
import { useAction } from "../ui/use-action.ts";
import type { OpenCourse } from "./use-course.ts";

function outcomeOf({ undid, held, facts, stale, unchecked, rebuilt, restored }: RefreshView): string {
  if (undid) return "The last refresh was undone.";
  if (held) return `${held} They may be the wrong docs, so nothing was changed.`;
  return [
    `The last refresh found ${stale.length} of ${countOf(facts, "fact")} stale.`,
    unchecked.length > 0 && `${countOf(unchecked.length, "page")} could not be read.`,
    rebuilt.length > 0 && `It sent ${countOf(rebuilt.length, "lesson")} back to be rebuilt.`,
    restored.length > 0 && `It brought back the earlier version of ${countOf(restored.length, "lesson")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** For the owner: reads the docs again, and rebuilds the lessons whose facts changed. */
export function Refresh({ course }: { course: OpenCourse }): VNode {
  const { refresh: report, status, stage } = course.view;
  /** A yes counts only for the docs that this page asked about. */
  const [asked, setAsked] = useState<object>();
  const action = useAction();
  const isReading = stage === "research";
  const start = submitted((_, form) =>
    action.run(async () => {
      const docs = await docsIn(form);
      const body = docs.length > 0 ? { docs } : {};
      await course.steer("refresh", body);
      setAsked(body);
    }),
  );
  const send = (body: object): unknown => action.run(() => course.steer("refresh", body));

  return (
    <section class="stack">
      <h2>Have the docs changed?</h2>
      {report && !isReading && <Notice tone={report.held ? "warn" : "info"}>{outcomeOf(report)}</Notice>}
      <div class="row">
        {report?.held && asked && status === "ready" && (
          <button type="button" onClick={() => send({ ...asked, confirm: true })}>
            Rebuild from them anyway
          </button>
        )}
        {report?.undoable && !isReading && (
          <button type="button" onClick={() => send({ undo: report.undoable })}>
            Undo the last refresh
          </button>
        )}
      </div>
      <details>
        <summary>Read them again</summary>
        <form class="stack" onSubmit={start}>
          <DocsFields ifEmpty="The same as before" />
          <p class="muted small">
            Files must be chosen again, or only their old copy is read. Lessons whose facts changed are rebuilt within
            the cap, and your work stays as it is.
          </p>
          <div class="row">
            <button type="submit" aria-busy={action.busy || isReading}>
              Refresh the course
            </button>
          </div>
        </form>
      </details>
      <ActionError of={action} />
    </section>
  );
}
