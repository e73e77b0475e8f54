import type { Exercise, Gap } from "@coursewright/contracts";
import { arithmetic, notesApi, plain, withFastify } from "@coursewright/testkit/sandbox";
import { expect, test } from "vitest";
import { exerciseProblems } from "./exercise-problems.ts";

const addFile = (path: string, content = ""): Exercise => ({
  ...arithmetic,
  files: [...arithmetic.files, { path, content }],
});
const addTest = (path: string, content = ""): Exercise => ({
  ...arithmetic,
  tests: [...arithmetic.tests, { path, content }],
});
const marked = (name: string, code: string): string => `// <gap ${name}>\n${code}\n// </gap>`;

function addGap(content: string, change: Partial<Gap> = {}): Exercise {
  const gap = { name: "more", instruction: "Do more.", stub: "", ...change };
  return { ...addFile("more.ts", content), gaps: [...arithmetic.gaps, gap] };
}

test("sound exercises have no problems", () => {
  expect(exerciseProblems(arithmetic, plain)).toEqual([]);
  expect(exerciseProblems(notesApi, withFastify)).toEqual([]);
});

test.for<[string, Exercise]>([
  ["leaves the exercise folder", addFile("../x")],
  ["is absolute", addTest("/x.test.ts")],
  ["differ only in case", addTest("Sums.test.ts")],
  ['"package-lock.json" is supplied by the runtime', addFile("package-lock.json")],
  ['"src/yarn.lock" is supplied by the runtime', addFile("src/yarn.lock")],
  ['"TSConfig.json" is supplied by the runtime', addFile("TSConfig.json")],
  ["is named as a test", addFile("more.test.ts")],
  ["must be named *.test.ts", addTest("helper.ts")],
  ["has a gap marker", addTest("more.test.ts", marked("more", "x"))],
  ["is never closed", addFile("more.ts", "// <gap more>")],
  ["that no step has", addFile("more.ts", marked("more", "x"))],
  ["is marked more than once", addFile("more.ts", marked("add", "x"))],
  ["is listed more than once", addGap("", { name: "add" })],
  ["is not marked in any file", addGap("")],
  ["is empty", addGap(marked("more", " "))],
  ["is the same as its solution", addGap(marked("more", "  run( 1 );"), { stub: "run(\n1 );" })],
  ["has a marker in its stub", addGap(marked("more", "x"), { stub: "// </gap>" })],
  ["must be lower-case words", addGap(marked("More", "x"), { name: "More" })],
  ["is over 40000 characters", addGap(`${"x".repeat(39_000)}\n${marked("more", "x")}`, { stub: "y".repeat(2000) })],
])("reports: %s", ([problem, exercise]) => {
  expect(exerciseProblems(exercise, plain)).toEqual([expect.stringContaining(problem)]);
});
