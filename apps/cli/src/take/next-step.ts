import { drillIn, type LessonProgress } from "@coursewright/learning/model";
import { LEARN } from "../terminal/print.ts";
import type { Place } from "./locate.ts";

/** What the learner types after finishing a part of a lesson. `place` is as it was before that. */
export function nextStep(
  { lesson, number, arg }: Place,
  { step, done, quizPassed, testedOut }: LessonProgress,
): string {
  const drill = drillIn(lesson.id);
  if (drill && step === null) return drill.round === 0 ? `Next: ${LEARN} skip ${number}` : `Next: ${LEARN} today`;
  if (done && (step === null || testedOut || lesson.questions > 0))
    return `Lesson ${number} is done. Next: ${LEARN} next`;
  if (step !== null)
    return lesson.versions.steps.length > 1
      ? `Next: ${LEARN} next${arg}`
      : `Next: ${LEARN} check ${number}, when the exercise is done`;
  return quizPassed === false ? `Next: ${LEARN} quiz ${number}` : `Next: ${LEARN} next`;
}
