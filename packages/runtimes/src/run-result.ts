import type { ExampleRun, RunResult, TestResult } from "@coursewright/contracts";
import type { z } from "zod";
import type { JobResult } from "./job.ts";
import { shorten } from "./shorten.ts";

const MAX_TESTS = 500;
const MAX_DIAGNOSTICS = 20;
const MAX_MESSAGE_CHARS = 1500;
const MAX_EXAMPLE_CHARS = 8000;

export const NO_TEST_FILE: RunResult = { outcome: "no-tests", tests: [], diagnostics: ["There is no test file."] };

/** A result cut to a size that can be stored and shown. */
export function runResult(outcome: RunResult["outcome"], tests: TestResult[], diagnostics: string[]): RunResult {
  if (tests.length > MAX_TESTS) return runResult("limit", [], [`There are more than ${MAX_TESTS} tests.`]);
  return {
    outcome,
    tests: tests.map(({ name, passed, message }) => ({
      name: shorten(name, 300),
      passed,
      message: shorten(message, MAX_MESSAGE_CHARS),
    })),
    diagnostics: [...new Set(diagnostics)].slice(0, MAX_DIAGNOSTICS).map((entry) => shorten(entry, MAX_MESSAGE_CHARS)),
  };
}

/** The result of a run that came to its end. `emptyFiles` are the test files that held no test. */
export function finishedRun(tests: TestResult[], emptyFiles: string[], diagnostics: string[] = []): RunResult {
  const empty = emptyFiles.map((file) => `${file} has no tests.`);
  if (empty.length > 0) return runResult("no-tests", tests, [...empty, ...diagnostics]);
  return runResult(tests.every((test) => test.passed) ? "passed" : "failed", tests, diagnostics);
}

export function exampleRun(result: JobResult, steady: (output: string) => string): ExampleRun {
  if ("stopped" in result) return { ok: false, output: result.stopped };
  const output = shorten(steady(result.stdout).trimEnd(), MAX_EXAMPLE_CHARS);
  if (result.status === 0) return { ok: true, output };
  return { ok: false, output: `${output}\nExited with code ${result.status}.`.replace(/^\n+/, "") };
}

/** The lines of `output` that are JSON of this shape. */
export function jsonLines<Line>(output: string, schema: z.ZodType<Line>): Line[] {
  return output.split("\n").flatMap((line) => {
    try {
      return [schema.parse(JSON.parse(line))];
    } catch {
      return [];
    }
  });
}

const WORST_FIRST = ["limit", "syntax-error", "type-error", "crashed", "no-tests", "failed"] as const;

/** One result for tests that were run apart. */
export function mergeResults(results: RunResult[]): RunResult {
  return runResult(
    WORST_FIRST.find((outcome) => results.some((result) => result.outcome === outcome)) ?? "passed",
    results.flatMap(({ tests }) => tests),
    results.flatMap(({ diagnostics }) => diagnostics),
  );
}

export const SKIPPED = "This test is skipped. Every test must run.";
