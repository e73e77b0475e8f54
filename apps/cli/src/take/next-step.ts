import type { LessonProgress } from "@coursewright/learning/model";
import { LEARN } from "../terminal/print.ts";

/** What the learner types after finishing a part of a lesson. */
export function nextStep(
  number: number,
  { exercisePassed, quizPassed }: Pick<LessonProgress, "exercisePassed" | "quizPassed">,
): string {
  if (exercisePassed === false) return `Next: ${LEARN} check ${number}, when the exercise is done`;
  return quizPassed === false ? `Next: ${LEARN} quiz ${number}` : `Lesson ${number} is done. Next: ${LEARN} next`;
}
