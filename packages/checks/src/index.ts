export { auditLessonText } from "./lesson/audit-lesson-text.ts";
export { checkLesson } from "./lesson/check-lesson.ts";
export { withoutCostlySteps } from "./lesson/costs-nothing.ts";
export { guessingScores } from "./lesson/guessing-scores.ts";
export type { LessonWork } from "./lesson/lesson-work.ts";
export { quotesSolution } from "./lesson/quotes-solution.ts";
export { checkPlan, mostLessons, type PlanWork } from "./plan/check-plan.ts";
export { claimIsGrounded } from "./research/claim-is-grounded.ts";
export { researchCovers } from "./research/research-covers.ts";
