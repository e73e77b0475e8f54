import { formatUsd } from "@coursewright/contracts";
import type { VNode } from "preact";
import { useContext } from "preact/hooks";
import type { OpenCourse } from "../course/use-course.ts";
import { ServerContext } from "../shell/server-context.ts";
import { ActionError } from "../ui/states.tsx";
import { useAction } from "../ui/use-action.ts";
import { KeySetup } from "./key-setup.tsx";

/** For a course that has no model of its own, such as the demo: the way to give it one. `what` needs it. */
export function NeedsModel({ course, what }: { course: OpenCourse; what: string }): VNode {
  const { engine } = useContext(ServerContext);
  const { sharedBy, capUsd } = course.view;
  const action = useAction();
  const use = (choice: object): Promise<void> => course.steer("resume", choice);
  return (
    <div class="card stack">
      <p>
        {what} needs a model, and this course has none.{" "}
        {sharedBy ? `Its owner, ${sharedBy}, can give it one.` : `With one, it spends at most ${formatUsd(capUsd)}.`}
      </p>
      {sharedBy === null && engine === null && <KeySetup onSaved={use} />}
      {sharedBy === null && engine !== null && (
        <div class="row">
          <button type="button" aria-busy={action.busy} onClick={() => action.run(() => use({ engine }))}>
            Use {engine} for this course
          </button>
        </div>
      )}
      <ActionError of={action} />
    </div>
  );
}
