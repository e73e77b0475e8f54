export * from "./gaps.ts";
export { verifyExercise } from "./verify-exercise.ts";
