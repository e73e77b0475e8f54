export { exerciseProblems } from "./layout/exercise-problems.ts";
export { placeGaps } from "./layout/place-gaps.ts";
export {
  gapFile,
  gapSolutions,
  solutionFiles,
  starterFiles,
  variantFiles,
  withGapsGiven,
} from "./layout/variant-files.ts";
export { solversStart } from "./try-answers.ts";
