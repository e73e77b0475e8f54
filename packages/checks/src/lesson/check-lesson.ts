import type { Finding } from "@coursewright/contracts";
import { exerciseHolds } from "../exercise/exercise-holds.ts";
import { citationsHold } from "./citations-hold.ts";
import { costsNothing } from "./costs-nothing.ts";
import type { LessonWork } from "./lesson-work.ts";
import { objectivesAreProved } from "./objectives-are-proved.ts";
import { programsHold } from "./programs-hold.ts";
import { quizIsFair } from "./quiz-is-fair.ts";
import { solutionIsHidden } from "./solution-is-hidden.ts";
import { stepsAreShort } from "./steps-are-short.ts";
import { stepsTeach } from "./steps-teach.ts";
import { usesWhatIsTaught } from "./uses-what-is-taught.ts";

const CHECKS = [
  citationsHold,
  stepsTeach,
  stepsAreShort,
  objectivesAreProved,
  programsHold,
  exerciseHolds,
  solutionIsHidden,
  usesWhatIsTaught,
  costsNothing,
  quizIsFair,
];

export function checkLesson(work: LessonWork): Finding[] {
  return CHECKS.flatMap((check) => check(work));
}
