import { LIMITS } from "@coursewright/contracts";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { z } from "zod";
import { NeedsModel } from "../model/needs-model.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Icon } from "../ui/icon.tsx";
import { ActionError } from "../ui/states.tsx";
import { submitted } from "../ui/submitted.ts";
import { useAction } from "../ui/use-action.ts";
import { useRemembered } from "../ui/use-remembered.ts";
import type { OpenLesson } from "./open-lesson.ts";

export function ReportButton({ lesson: { id, course }, onSent }: { lesson: OpenLesson; onSent(): void }): VNode {
  const [open, setOpen] = useState(false);
  const [typed, setTyped] = useRemembered(`report ${course.view.id} ${id}`, z.string());
  const action = useAction();
  const report = submitted(({ text }) =>
    action.run(async () => {
      await course.steer("reports", { lessonId: id, text });
      setTyped(undefined);
      setOpen(false);
      onSent();
    }),
  );
  return (
    <>
      <button type="button" class="quiet" onClick={() => setOpen(true)}>
        <Icon name="flag" /> Report
      </button>
      <Dialog title="Report a problem" open={open} onClose={() => setOpen(false)}>
        {open && course.view.engine === "replay" && <NeedsModel course={course} what="Repairing a lesson" />}
        {open && course.view.engine !== "replay" && (
          <form class="stack" onSubmit={report}>
            <label>
              What is wrong with this lesson?
              <textarea
                name="text"
                required
                rows={4}
                maxLength={LIMITS.answerChars}
                value={typed ?? ""}
                onInput={({ currentTarget }) => setTyped(currentTarget.value)}
              />
            </label>
            <p class="muted small">It goes back through review, within the course's cap. Your work stays as it is.</p>
            <ActionError of={action} />
            <div class="row">
              <button type="submit" class="primary" aria-busy={action.busy}>
                Send it back
              </button>
            </div>
          </form>
        )}
      </Dialog>
    </>
  );
}
