import { AdditionState, LIMITS } from "@coursewright/contracts";
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { z } from "zod";
import type { OpenCourse } from "../course/use-course.ts";
import { outcomeOf, post } from "../shell/gateway.ts";
import { inPageWords } from "../shell/page-words.ts";
import { hrefOf } from "../shell/route.ts";
import { Dialog } from "../ui/dialog.tsx";
import { ActionError, Loading } from "../ui/states.tsx";
import { submitted } from "../ui/submitted.ts";
import { useAction } from "../ui/use-action.ts";
import { Priced } from "./priced.tsx";

interface Props {
  course: OpenCourse;
  /** A lesson to practise, or else a topic for a new one, which the learner may change. */
  wish: { practise: string } | { topic: string };
  children: ComponentChildren;
}

/** A button that has practice or a new lesson written. Whoever waits for it is taken there. */
export function HaveWritten({ course, wish, children }: Props): VNode {
  const [open, setOpen] = useState(false);
  const isWaiting = useRef(false);
  useEffect(() => {
    isWaiting.current = open;
    return () => {
      isWaiting.current = false;
    };
  }, [open]);
  const action = useAction();
  const write = submitted((fields) =>
    action.run(async () => {
      const { id } = await post(`${course.path}/additions`, { ...wish, ...fields }, z.object({ id: z.uuid() }));
      const state = await outcomeOf(`${course.path}/additions/${id}`, AdditionState);
      if (state.status === "not-added") throw new Error(`No lesson was added. ${inPageWords(state.reason)}`);
      await course.reload();
      if (isWaiting.current) location.hash = hrefOf(course.view.id, state.lessonId);
    }),
  );
  const isNew = "topic" in wish;
  return (
    <>
      <button type="button" onClick={() => setOpen(true)}>
        {children}
      </button>
      <Dialog
        title={isNew ? "Add a lesson" : "New steps on what you got wrong"}
        open={open}
        onClose={() => setOpen(false)}
      >
        {open && (
          <Priced course={course} what={isNew ? "add" : "practice"}>
            <form class="row end" onSubmit={write}>
              {isNew ? (
                <label class="grow">
                  Its topic
                  <input
                    name="topic"
                    required
                    autocomplete="off"
                    maxLength={LIMITS.requestChars}
                    defaultValue={wish.topic}
                  />
                </label>
              ) : (
                <label class="grow">
                  How hard
                  <select name="level">
                    <option value="same">About the same</option>
                    <option value="easier">Easier</option>
                    <option value="harder">Harder</option>
                  </select>
                </label>
              )}
              <button type="submit" class="primary" aria-busy={action.busy}>
                Write it
              </button>
            </form>
            {action.busy && <Loading what="You can close this: it joins the course once it has passed its checks" />}
            <ActionError of={action} />
          </Priced>
        )}
      </Dialog>
    </>
  );
}
