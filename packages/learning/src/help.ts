import type { SourceFile } from "@coursewright/contracts";
import { keptChecks } from "./check.ts";
import { solutionUpTo } from "./drill.ts";
import { isInSteps } from "./lesson.ts";
import { withFile } from "./merge-files.ts";
import { Refusal } from "./refusal.ts";
import { record, type Store, visitExercise } from "./store.ts";

/** The hints of the learner's step that were seen so far, and one more. */
export async function takeHint(store: Store, lessonId: string): Promise<{ hints: string[]; left: number }> {
  const { lesson, step, progress } = await visitExercise(store, lessonId);
  const [all, seen] = [lesson.stepKeys.find(({ id }) => id === step.id)?.hints ?? [], progress.hintsSeen];
  const hints = all.slice(0, seen + 1);
  if (hints.length > seen)
    await record(store, { lesson: lessonId, kind: "hint", hint: seen + 1, digest: step.hints[seen] });
  return { hints, left: all.length - hints.length };
}

export async function hasTried(store: Store, lessonId: string): Promise<boolean> {
  const { lesson, step, progress } = await visitExercise(store, lessonId);
  const isAtStep = ({ digest }: { digest?: string | undefined }): boolean =>
    !isInSteps(lesson) || digest === step.digest;
  return progress.checks > 0 || (await keptChecks(store, lesson)).some(isAtStep);
}

export async function requireTried(store: Store, lessonId: string): Promise<void> {
  if (!(await hasTried(store, lessonId))) throw new Refusal("not-now", "Try the exercise first.");
}

export interface Shown {
  /** The reference's files, as far as they are asked for. */
  files: SourceFile[];
  /** What fills the step's gap, if it has one of its own. */
  gap: SourceFile | null;
}

/**
 * The answer to the learner's step, or with `whole` to all of the exercise. Only after an attempt, unless they have said
 * that they want it `anyway`.
 */
export async function takeSolution(
  store: Store,
  lessonId: string,
  { anyway = false, whole = false } = {},
): Promise<Shown> {
  const { lesson, step, progress } = await visitExercise(store, lessonId);
  const isWhole = whole && lesson.key !== null;
  if (!anyway && !(isWhole && (await keptChecks(store, lesson)).length > 0)) await requireTried(store, lessonId);
  const open = lesson.versions.steps.filter(({ id, kind }) => kind !== "predict" && !progress.stepsPassed.includes(id));
  for (const { digest } of isWhole && open.length > 0 ? open : [step])
    await record(store, { lesson: lessonId, kind: "solution", digest });
  if (isWhole) return { files: lesson.solution, gap: null };
  const gap = progress.step === null ? undefined : lesson.key?.gaps.find(({ name }) => name === step.id);
  const files = progress.step === null && lesson.key ? lesson.solution : solutionUpTo(lesson, step.id);
  return { files, gap: gap ? { path: gap.file, content: gap.solution ?? "" } : null };
}

/** Puts a milestone's reference in place of the learner's project. Returns where a person finds their own, if anywhere. */
export async function takeReference(store: Store, lessonId: string): Promise<string | null> {
  const { lesson } = await visitExercise(store, lessonId);
  if (!lesson.project) throw new Refusal("invalid", "Only a milestone of the project has a reference to take.");
  const { files } = await takeSolution(store, lessonId, { anyway: true, whole: true });
  const copy = await store.clearFiles(lesson);
  await store.changeFiles(lesson, (starter) =>
    files.reduce((all, { path, content }) => withFile(all, path, content), starter),
  );
  return copy;
}
