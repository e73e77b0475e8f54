import { expect, test } from "vitest";
import { pathProblems } from "./path-problems.ts";

test("accepts ordinary paths", () => {
  expect(pathProblems(["app.ts", "src/a.ts", "src/my notes/é.ts", "console.ts", "a..b.ts"])).toEqual([]);
});

test.for<[string[], string]>([
  [["../x"], "leaves the exercise folder"],
  [["src/../../x"], "leaves the exercise folder"],
  [["/x"], "is absolute"],
  [["C:/x"], "is absolute"],
  [["src\\x"], "has a backslash"],
  [["./x"], 'empty or "." part'],
  [["src//x"], 'empty or "." part'],
  [["x\0"], "control character"],
  [[".npmrc"], "is hidden"],
  [["Node_Modules/x"], "node_modules"],
  [["x?.ts"], "some systems refuse"],
  [["aux.ts"], "some systems refuse"],
  [["é".repeat(101)], "longer than 200 bytes"],
  [["App.ts", "app.ts"], "differ only in case"],
  [["Src/a.ts", "src/b.ts"], "differ only in case"],
  [["a.ts", "a.ts"], "given twice"],
  [["a", "a/b.ts"], "both a file and a folder"],
])("refuses %j", ([paths, problem]) => {
  expect(pathProblems(paths)).toEqual([expect.stringContaining(problem)]);
});
