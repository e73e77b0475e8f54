import type { TestOut } from "@coursewright/contracts";
import { drillId, hardestStep } from "./drill-id.ts";
import { isSelfChecked } from "./lesson.ts";
import { hasShownSkill, wasHelped } from "./progress.ts";
import { Refusal } from "./refusal.ts";
import { record, type Store, type Visit, visitLesson } from "./store.ts";

export function testOutOf({ lesson, log, progress }: Visit): TestOut {
  const step = isSelfChecked(lesson) ? undefined : hardestStep(lesson);
  const drill = step ? drillId(lesson.id, step, 0) : null;
  if (progress.done) return { next: "done", drill };
  if (!step || !drill) return { next: progress.exercisePassed === false ? "untestable" : "quiz", drill };
  if (progress.exercisePassed || hasShownSkill(lesson, log)) return { next: "quiz", drill };
  return { next: wasHelped({ ...lesson, id: drill }, step, log) ? "helped" : "step", drill };
}

/** The lesson is passed over, and can still be done later. */
export async function markSkipped(store: Store, lessonId: string): Promise<void> {
  if ((await visitLesson(store, lessonId)).progress.done) throw new Refusal("not-now", "That lesson is done already.");
  await record(store, { lesson: lessonId, kind: "skip" });
}
