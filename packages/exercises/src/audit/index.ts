export { codeOf, type PlacedExercise } from "../layout/placed-exercise.ts";
export { verifyPlaced } from "../verify-exercise.ts";
export { findToolchain, pinUses, runtimeOf } from "./find-toolchain.ts";
export { type ExerciseFolder, placeFolder } from "./place-folder.ts";
export { notesOf, type Secret, secretsOf, stringsOf } from "./secrets.ts";
