export { exerciseFault, runFindings } from "./run-findings.ts";
export { shownSolutions } from "./shown-solutions.ts";
export { tooManySurvive } from "./too-many-survive.ts";
