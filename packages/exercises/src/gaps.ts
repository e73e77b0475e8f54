export { exerciseProblems } from "./layout/exercise-problems.ts";
export { gapFile, gapSolutions, solutionFiles, starterFiles, variantFiles } from "./layout/variant-files.ts";
