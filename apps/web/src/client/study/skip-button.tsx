import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { OpenLesson } from "../lesson/open-lesson.ts";
import { send } from "../shell/gateway.ts";
import { hrefOf } from "../shell/route.ts";
import { Dialog } from "../ui/dialog.tsx";
import { ActionError } from "../ui/states.tsx";
import { useAction } from "../ui/use-action.ts";

const WAYS = {
  step: "To test out, pass this lesson's hardest step with no hint, and then its quiz.",
  quiz: "Only its quiz is left.",
  helped: "Its hardest step took help, so it cannot be tested out of.",
  untestable: "No tool checks its steps, so it cannot be tested out of.",
};

export function SkipButton({ lesson: { id, path, course, testOut } }: { lesson: OpenLesson }): VNode | null {
  const [open, setOpen] = useState(false);
  const action = useAction();
  const { next, drill } = testOut;
  if (next === "done") return null;
  async function skip(): Promise<void> {
    await send(`${path}/skip`, { method: "POST" });
    await course.reload();
    location.hash = hrefOf(course.view.id);
  }
  const test =
    next === "step" ? hrefOf(course.view.id, drill ?? id) : next === "quiz" && hrefOf(course.view.id, id, "quiz");
  return (
    <>
      <button type="button" class="quiet" onClick={() => setOpen(true)}>
        Skip
      </button>
      <Dialog title="Know this already?" open={open} onClose={() => setOpen(false)}>
        <p>{WAYS[next]}</p>
        <ActionError of={action} />
        <div class="row">
          {test && (
            <a class="button primary" href={test} onClick={() => setOpen(false)}>
              Test out
            </a>
          )}
          <button type="button" aria-busy={action.busy} onClick={() => action.run(skip)}>
            Mark it as skipped
          </button>
        </div>
      </Dialog>
    </>
  );
}
