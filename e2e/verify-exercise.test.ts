import type { Exercise, ExerciseRun, RunResult, Toolchain } from "@coursewright/contracts";
import { arithmetic, plain, testSandbox } from "@coursewright/testkit/sandbox";
import { expect, test, vi } from "vitest";
import { verifyExercise } from "../packages/exercises/src/verify-exercise.ts";

function verify(exercise: Exercise, toolchain: Toolchain): Promise<ExerciseRun & { runs: number }> {
  return testSandbox("bubblewrap").session(toolchain, async (session) => {
    // Wrong answers take most of the time, and the end-to-end tests of audit run them.
    const run = session.test;
    const counted = vi.spyOn(session, "test");
    counted.mockImplementation(async (files, options) =>
      options?.quick ? { outcome: "failed", tests: [], diagnostics: [] } : run(files),
    );
    return {
      ...(await verifyExercise({ ...session, testTogether: undefined }, exercise, toolchain)),
      runs: counted.mock.calls.length,
    };
  });
}

function failures({ outcome, tests }: RunResult): string[] {
  return [outcome, ...tests.filter((result) => !result.passed).map((result) => result.name)];
}

test("the solution passes, the starter fails, and each gap fails its own test", async () => {
  const { solution, starter, gaps } = await verify(arithmetic, plain);
  expect(solution).toEqual({
    outcome: "passed",
    tests: ["adds", "doubles"].map((name) => ({ name, passed: true, message: "" })),
    diagnostics: [],
  });
  expect(failures(starter)).toEqual(["failed", "adds", "doubles"]);
  expect(gaps.map(({ gap, result }) => [gap, ...failures(result)])).toEqual([
    ["add", "failed", "adds"],
    ["double", "failed", "doubles"],
  ]);
});

test("a gap that no test covers shows as passing, although the starter fails", async () => {
  const tests = arithmetic.tests.map((file) => ({ ...file, content: file.content.replace(/test\("doubles.*/, "") }));
  const { starter, gaps } = await verify({ ...arithmetic, tests }, plain);
  expect(starter.outcome).toBe("failed");
  expect(gaps.map(({ gap, result }) => [gap, result.outcome])).toEqual([
    ["add", "failed"],
    ["double", "passed"],
  ]);
});

test("gaps are not tried when the solution fails", async () => {
  const files = arithmetic.files.map((file) => ({ ...file, content: file.content.replace("a + b", "a - b") }));
  const { solution, gaps } = await verify({ ...arithmetic, files }, plain);
  expect(failures(solution)).toEqual(["failed", "adds"]);
  expect(gaps).toEqual([]);
});

test("the variant of an only gap is the starter, and does not run twice", async () => {
  const { starter, gaps, wrong, runs } = await verify({ ...arithmetic, gaps: arithmetic.gaps.slice(0, 1) }, plain);
  expect(gaps).toEqual([{ gap: "add", result: starter }]);
  expect(runs).toBe(3 + wrong.length);
});
