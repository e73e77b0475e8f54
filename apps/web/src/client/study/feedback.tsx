import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { z } from "zod";
import type { OpenLesson } from "../lesson/open-lesson.ts";
import { Reply } from "../lesson/tutor.tsx";
import { post } from "../shell/gateway.ts";
import { Dialog } from "../ui/dialog.tsx";
import { ActionError } from "../ui/states.tsx";
import { useAction } from "../ui/use-action.ts";
import { useRemembered } from "../ui/use-remembered.ts";
import { Priced } from "./priced.tsx";

export function Feedback({ lesson: { id: lessonId, course } }: { lesson: OpenLesson }): VNode {
  const [open, setOpen] = useState(false);
  const [latest, setLatest] = useRemembered(`feedback ${course.view.id} ${lessonId}`, z.string());
  const action = useAction();
  const ask = async (): Promise<void> =>
    setLatest((await post(`${course.path}/feedback`, { lessonId }, z.object({ id: z.uuid() }))).id);
  return (
    <>
      <button type="button" onClick={() => setOpen(true)}>
        Get feedback
      </button>
      <Dialog title="Feedback on your answer" open={open} onClose={() => setOpen(false)}>
        {open && latest && <Reply key={latest} path={`${course.path}/tutor/${latest}`} onShown={() => {}} />}
        {open && (
          <Priced course={course} what="feedback">
            <ActionError of={action} />
            <div class="row">
              <button
                type="button"
                class={latest ? undefined : "primary"}
                aria-busy={action.busy}
                onClick={() => action.run(ask)}
              >
                {latest ? "Review it again" : "Review my answer"}
              </button>
            </div>
          </Priced>
        )}
      </Dialog>
    </>
  );
}
