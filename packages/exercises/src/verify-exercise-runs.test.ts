import type { RunResult, SourceFile } from "@coursewright/contracts";
import type { Session } from "@coursewright/isolation";
import { arithmetic, plain } from "@coursewright/testkit/sandbox";
import { expect, test } from "vitest";
import { verifyExercise } from "./verify-exercise.ts";

const SUM = "a + b";
const LONG = `${SUM} + 1 - 1 + 2 - 2 + 3 - 3 + 4 - 4 + 5 - 5 + 6 - 6`;
const exercise = {
  ...arithmetic,
  files: arithmetic.files.map((file) => ({ ...file, content: file.content.replace(SUM, LONG) })),
  // The first is the same as a mechanical one.
  gaps: arithmetic.gaps.map((gap) => ({ ...gap, wrong: [{ code: "return 5;", mistake: "It is fixed." }] })),
};

/** Passes the files that it saw first, and gives every other set this outcome. */
async function verify(outcome: RunResult["outcome"]) {
  const seen: string[] = [];
  const session = {
    async test(files: SourceFile[]): Promise<RunResult> {
      seen.push(JSON.stringify(files));
      return { outcome: seen.at(-1) === seen[0] ? "passed" : outcome, tests: [], diagnostics: [] };
    },
  };
  const { wrong } = await verifyExercise(session as unknown as Session, exercise, plain);
  return { seen, mechanical: wrong.filter(({ kind }) => kind !== "teacher").length };
}

test("apart from the solution's second run, no unchanged variant runs twice", async () => {
  const { seen } = await verify("failed");
  expect(seen.filter((files, index) => seen.indexOf(files) < index)).toEqual([seen[0]]);
});

test("a build runs twelve mechanical wrong answers, the same ones each time", async () => {
  const first = await verify("failed");
  expect(first.mechanical).toBe(12);
  expect(await verify("failed")).toEqual(first);
});

test("a mutant that runs until a limit uses up the budget", async () => {
  expect((await verify("limit")).mechanical).toBe(1);
});
