import type { Finding } from "@coursewright/contracts";
import { exerciseHolds } from "../exercise/exercise-holds.ts";
import { citationsHold } from "./citations-hold.ts";
import { costsNothing } from "./costs-nothing.ts";
import { exampleHolds } from "./example-holds.ts";
import { explanationTeaches } from "./explanation-teaches.ts";
import type { LessonWork } from "./lesson-work.ts";
import { objectivesAreProved } from "./objectives-are-proved.ts";
import { predictionsHold } from "./predictions-hold.ts";
import { quizIsFair } from "./quiz-is-fair.ts";
import { solutionIsHidden } from "./solution-is-hidden.ts";
import { usesWhatIsTaught } from "./uses-what-is-taught.ts";

const CHECKS = [
  citationsHold,
  explanationTeaches,
  objectivesAreProved,
  exampleHolds,
  exerciseHolds,
  solutionIsHidden,
  usesWhatIsTaught,
  costsNothing,
  quizIsFair,
  predictionsHold,
];

export function checkLesson(work: LessonWork): Finding[] {
  return CHECKS.flatMap((check) => check(work));
}
