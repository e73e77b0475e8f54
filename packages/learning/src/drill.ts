import type { SourceFile } from "@coursewright/contracts";
import { isByHand, runtimeFor } from "@coursewright/runtimes";
import { isInSteps, type Lesson, type LessonEntry } from "./lesson.ts";
import { contentOf } from "./merge-files.ts";

/** The starter with the gaps of these steps filled as the reference has them. */
export function starterSolving({ key, starter }: Lesson, steps: string[]): SourceFile[] {
  const gaps = key?.gaps.filter(({ name }) => steps.includes(name)) ?? [];
  return starter.map(({ path, content }) => ({
    path,
    content: gaps.reduce(
      (text, { file, open, solution = "" }) => (file === path && open ? text.replace(open, () => solution) : text),
      content.replaceAll("\r\n", "\n"),
    ),
  }));
}

/** The reference as far as this step: the files that differ from the starter. */
export function solutionUpTo(lesson: Lesson, step: string): SourceFile[] {
  if (!isInSteps(lesson)) return lesson.solution;
  const answer = lesson.stepKeys.find(({ id }) => id === step)?.answer;
  if (answer) return [{ path: "answer.md", content: `${answer}\n` }];
  const reached = (lesson.key?.gaps ?? []).flatMap(({ name }) => (name <= step ? name : []));
  return starterSolving(lesson, reached).filter(({ path, content }) => contentOf(lesson.starter, path) !== content);
}

/** The lesson as `entry`'s one step, with the earlier ones done. */
export function drillOf(lesson: Lesson, entry: LessonEntry): Lesson {
  const { key } = lesson;
  const step = entry.versions.steps[0]?.id ?? "";
  const drill = { ...lesson, ...entry, quiz: [], steps: lesson.steps.filter(({ id }) => id === step) };
  if (!key || !isInSteps(lesson)) return drill;
  const done = starterSolving(
    lesson,
    key.gaps.flatMap(({ name }) => (name < step ? name : [])),
  );
  const starter = (isByHand(key, done) && runtimeFor(key.runtime).byHand?.asSetUp(done)) || done;
  return { ...drill, starter, solution: solutionUpTo(lesson, step) };
}
