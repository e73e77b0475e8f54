import { digestOf } from "./digest.ts";
import { isInSteps, type LessonContent, type LessonEntry, type StepText, type Version } from "./lesson.ts";
import { differingPaths } from "./merge-files.ts";
import { isWork } from "./work-files.ts";

type Files = LessonContent["starter"];

function steady(files: Files): string[][] {
  return files.map(({ path, content }) => [path, content.replaceAll("\r\n", "\n")]).sort();
}

function workIn(content: LessonContent): Files {
  return content.starter.filter(({ path }) => isWork(content, path));
}

/** Of what an answer is judged by, so that a task in clearer words or a quiz in another order undoes no pass. */
function digestsOf(content: LessonContent): { steps: string[]; questions: string[] } {
  const { key, solution, steps, stepKeys, quiz } = content;
  function judgedBy({ id, checklist }: StepText): unknown {
    if (!isInSteps(content)) return key ? [key.runtime, steady(workIn(content))] : [checklist, steady(solution)];
    const gap = key?.gaps.find(({ name }) => name === id);
    return gap
      ? [id, gap.rule, steady(workIn(content))]
      : [id, checklist, stepKeys.find((each) => each.id === id)?.answer];
  }
  return {
    steps: steps.map((step) => digestOf(judgedBy(step))),
    questions: quiz.map(({ stem, options, right, typed }) =>
      digestOf([stem, options.toSorted(), typed ?? right.map((option) => options[option]).sort()]),
    ),
  };
}

/** `earlier` is what the lesson was before, oldest first, each with the time at which it was replaced. */
export function versionsOf(
  content: LessonContent,
  earlier: { content: LessonContent; until: string }[] = [],
): LessonEntry["versions"] {
  const now = digestsOf(content);
  const before = earlier.map((each) => ({ ...each, ...digestsOf(each.content) }));
  function version(part: "steps" | "questions", id: string, index: number): Version {
    const digest = now[part][index] ?? "";
    const first = [...before, now].findIndex((each) => each[part].includes(digest));
    return { id, digest, since: before[first - 1]?.until ?? null };
  }
  return {
    steps: content.steps.map(({ id, kind, minutes, objectives }, index) => {
      const step = version("steps", id, index);
      const other = before.findLast(({ steps }) => !steps.includes(step.digest))?.content;
      return {
        ...{ ...step, kind, minutes, objectives },
        hints: (content.stepKeys.find((key) => key.id === id)?.hints ?? []).map((hint) =>
          digestOf([step.digest, hint]),
        ),
        changed: other && step.since !== null ? differingPaths(workIn(content), workIn(other)) : [],
      };
    }),
    questions: content.quiz.map(({ id, objective, spare = false }, index) => ({
      ...version("questions", id, index),
      objective,
      spare,
    })),
  };
}
