import { AttemptState } from "@coursewright/contracts";
import { useRef } from "preact/hooks";
import { z } from "zod";
import { outcomeOf, post, send } from "../shell/gateway.ts";
import { type Action, useAction } from "../ui/use-action.ts";
import type { OpenLesson } from "./open-lesson.ts";
import type { Work } from "./use-work.ts";

export interface Runner {
  running: Action;
  /** True once the attempt has ended without an error. */
  run(): Promise<boolean>;
  cancel(): void;
}

/** Has the saved files checked. The result comes back as the lesson's `lastRun`. */
export function useRun({ id: lessonId, course, exercise, refresh }: OpenLesson, work: Work): Runner {
  const running = useAction();
  const cancel = useRef(() => {});

  async function attempt(): Promise<void> {
    const cancelled = new Promise<undefined>((resolve) => {
      cancel.current = () => resolve(undefined);
    });
    await work.saved();
    const { id } = await post(`${course.path}/attempts`, { lessonId }, z.object({ id: z.uuid() }));
    const path = `${course.path}/attempts/${id}`;
    const state = await Promise.race([outcomeOf(path, AttemptState), cancelled]);
    if (!state) await send(path, { method: "DELETE" });
    await refresh();
    if (state?.status === "not-run" && !exercise?.selfChecked) throw new Error(state.reason);
  }

  return { running, run: () => running.run(attempt), cancel: () => cancel.current() };
}
