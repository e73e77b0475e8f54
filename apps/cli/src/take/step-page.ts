import { join } from "node:path";
import { oneLine, stepNumber } from "@coursewright/contracts";
import { lessonPage, readLessonText, workPath } from "@coursewright/course/folder";
import {
  drillIn,
  hasExercise,
  isDoneByHand,
  isInSteps,
  isSelfChecked,
  type StepText,
} from "@coursewright/learning/model";
import { LEARN, type Piece, styled, typedPath } from "../terminal/print.ts";
import { markdownLines } from "../terminal/show-markdown.ts";
import { screenWidth, wrap } from "../terminal/wrap.ts";
import { type Place, SHELL_OF } from "./locate.ts";

export interface Page {
  markdown: string;
  /** Undefined when it is the whole lesson. */
  step: StepText | undefined;
  lines: Piece[][];
  byHand: boolean;
  /** Where the learner's files are, if they have any. */
  folder: string | null;
}

/** The step that the learner is on. With none left, or in a lesson that has none, the whole lesson. */
export async function pageOf({ course, lesson, number, progress }: Place): Promise<Page> {
  const text = await readLessonText(lesson);
  const [byHand, isDrill] = [isDoneByHand(text), drillIn(lesson.id) !== undefined];
  const folder = hasExercise(lesson) && !isSelfChecked(lesson) && !byHand ? join(course.root, workPath(lesson)) : null;
  const step = isInSteps(text) ? text.steps.find(({ id }) => id === progress.step) : undefined;
  const where = `Lesson ${number} of ${course.lessons.length}`;
  if (!step) {
    const markdown = lessonPage(lesson, text);
    const lines = [
      [styled("dim", where)],
      ...markdownLines(markdown),
      [],
      [`This page, with its links: ${typedPath(join(lesson.folder, "README.md"))}`],
    ];
    return { markdown, step, byHand, folder, lines };
  }
  const markdown = [...(step === text.steps[0] && !isDrill ? [text.reading] : []), `## ${step.title}`, step.text].join(
    "\n\n",
  );
  const count = isDrill ? ", in a scratch copy" : ` of ${stepNumber(text.steps.at(-1)?.id ?? "")}`;
  const heading = styled(
    "dim",
    `${where}: ${oneLine(lesson.title)} · Step ${stepNumber(step.id)}${count} · ${step.minutes} min`,
  );
  return {
    markdown,
    step,
    byHand,
    folder,
    lines: [...wrap([heading], screenWidth()), [], ...markdownLines(markdown), []],
  };
}

/** What to type in order to do it. */
export function howTo({ arg }: Place, { step, byHand }: Page): string {
  if (step?.kind === "predict")
    return `Next: ${LEARN} check${arg}${SHELL_OF ? " --answer YOUR-ANSWER" : ", which asks for your answer"}`;
  return byHand && !SHELL_OF ? `Next: ${LEARN} shell${arg}` : `Next: ${LEARN} check${arg}, when it is done`;
}
