export { exerciseProblems } from "./layout/exercise-problems.ts";
export { forOwnTools } from "./layout/for-own-tools.ts";
export { pathProblems } from "./layout/path-problems.ts";
export { gapFile, gapSolutions, solutionFiles, starterFiles, variantFiles } from "./layout/variant-files.ts";
export type { Runtime } from "./runtimes/runtime.ts";
export { RUNTIMES, runtimeFor } from "./runtimes/runtime-for.ts";
