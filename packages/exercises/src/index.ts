export * from "./gaps.ts";
export { tryAnswers } from "./try-answers.ts";
export { verifyExercise } from "./verify-exercise.ts";
