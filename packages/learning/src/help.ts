import type { SourceFile } from "@coursewright/contracts";
import { keptChecks } from "./check.ts";
import { Refusal } from "./refusal.ts";
import { record, type Store, visitExercise } from "./store.ts";

/** The hints seen so far, and one more. */
export async function takeHint(store: Store, lessonId: string): Promise<{ hints: string[]; left: number }> {
  const { lesson, step, progress } = await visitExercise(store, lessonId);
  const seen = progress.hintsSeen;
  const hints = lesson.hints.slice(0, seen + 1);
  if (hints.length > seen)
    await record(store, { lesson: lessonId, kind: "hint", hint: seen + 1, digest: step.hints[seen] });
  return { hints, left: lesson.hints.length - hints.length };
}

export async function hasTried(store: Store, lessonId: string): Promise<boolean> {
  const { lesson, step, progress } = await visitExercise(store, lessonId);
  return progress.checks > 0 || (await keptChecks(store, lesson, step)).length > 0;
}

export async function requireTried(store: Store, lessonId: string): Promise<void> {
  if (!(await hasTried(store, lessonId))) throw new Refusal("not-now", "Try the exercise first.");
}

/** Only after an attempt, unless the learner has said that they want it `anyway`. */
export async function takeSolution(store: Store, lessonId: string, anyway = false): Promise<SourceFile[]> {
  if (!anyway) await requireTried(store, lessonId);
  const { lesson, step } = await visitExercise(store, lessonId);
  await record(store, { lesson: lessonId, kind: "solution", digest: step.digest });
  return lesson.solution;
}
