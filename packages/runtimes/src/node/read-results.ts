import type { ExampleRun, RunResult, TestResult } from "@coursewright/contracts";
import { z } from "zod";
import type { JobResult } from "../job.ts";
import { shorten } from "../shorten.ts";
import { failureMessage } from "./failure-message.ts";
import { steadyText } from "./steady-text.ts";

const MAX_TESTS = 500;
const MAX_DIAGNOSTICS = 20;
const MAX_EXAMPLE_CHARS = 8000;
const HEAP_FULL = /^FATAL ERROR: .*JavaScript heap out of memory$/m;
const OUT_OF_MEMORY = "Stopped at Node's own memory limit.";

const Failure = z.object({
  message: z.string(),
  at: z.string().optional(),
  assertion: z
    .object({ operator: z.string(), generated: z.boolean(), expected: z.string(), actual: z.string() })
    .optional(),
});

const HarnessRecord = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("test"),
    file: z.string(),
    name: z.string(),
    skipped: z.boolean(),
    failure: Failure.optional(),
  }),
  z.object({ type: z.literal("crash"), file: z.string(), syntax: z.boolean(), failure: Failure }),
  z.object({ type: z.literal("done"), file: z.string() }),
]);
type HarnessRecord = z.infer<typeof HarnessRecord>;

function parseRecords(stdout: string): HarnessRecord[] {
  return stdout.split("\n").flatMap((line) => {
    try {
      return [HarnessRecord.parse(JSON.parse(line))];
    } catch {
      return [];
    }
  });
}

function testResult({ name, skipped, failure }: Extract<HarnessRecord, { type: "test" }>): TestResult {
  const message = skipped
    ? "This test is skipped or todo. Every test must run."
    : failure
      ? failureMessage(failure)
      : "";
  return { name: shorten(name, 300), passed: !skipped && !failure, message };
}

interface FileProblem {
  outcome: "syntax-error" | "crashed" | "no-tests";
  message: string;
}

function fileProblem(file: string, records: HarnessRecord[]): FileProblem[] {
  const own = records.filter((record) => record.file === file);
  const crash = own.find((record) => record.type === "crash");
  if (crash) {
    return [
      { outcome: crash.syntax ? "syntax-error" : "crashed", message: `${file}: ${failureMessage(crash.failure)}` },
    ];
  }
  if (!own.some((record) => record.type === "done")) {
    const message = `${file}: the process ended before its tests finished. Look for process.exit or an await that never ends.`;
    return [{ outcome: "crashed", message }];
  }
  return own.some((record) => record.type === "test")
    ? []
    : [{ outcome: "no-tests", message: `${file} has no tests.` }];
}

/** A quick run goes no further than the first file that does not pass. */
function filesReached(testFiles: string[], records: HarnessRecord[]): string[] {
  const last = testFiles.findIndex(
    (file) =>
      fileProblem(file, records).length > 0 ||
      records.some((record) => record.file === file && record.type === "test" && !testResult(record).passed),
  );
  return last < 0 ? testFiles : testFiles.slice(0, last + 1);
}

export const NO_TEST_FILE: RunResult = { outcome: "no-tests", tests: [], diagnostics: ["There is no test file."] };

/** Code that does not parse stops a file from loading, or fails the test that imports it. */
export function mayNotParse({ outcome, tests }: RunResult): boolean {
  return (
    outcome === "crashed" || outcome === "syntax-error" || tests.some(({ message }) => /SyntaxError/.test(message))
  );
}

/** Judges by the harness's records alone. An exit status proves nothing, since the code under test can set it. */
export function readTests(result: JobResult, testFiles: string[], quick = false): RunResult {
  if ("stopped" in result) return { outcome: "limit", tests: [], diagnostics: [result.stopped] };
  if (HEAP_FULL.test(result.stderr)) return { outcome: "limit", tests: [], diagnostics: [OUT_OF_MEMORY] };
  const records = parseRecords(result.stdout);
  const tests = records.filter((record) => record.type === "test").map(testResult);
  if (tests.length > MAX_TESTS) {
    return { outcome: "limit", tests: [], diagnostics: [`There are more than ${MAX_TESTS} tests.`] };
  }
  const problems = (quick ? filesReached(testFiles, records) : testFiles).flatMap((file) => fileProblem(file, records));
  const worst = (["syntax-error", "crashed", "no-tests"] as const).find((outcome) =>
    problems.some((problem) => problem.outcome === outcome),
  );
  return {
    outcome: worst ?? (tests.every((test) => test.passed) ? "passed" : "failed"),
    tests,
    diagnostics: problems.slice(0, MAX_DIAGNOSTICS).map((problem) => problem.message),
  };
}

export function readExample(result: JobResult): ExampleRun {
  if ("stopped" in result) return { ok: false, output: result.stopped };
  if (result.status !== 0 && HEAP_FULL.test(result.stdout)) return { ok: false, output: OUT_OF_MEMORY };
  const output = shorten(steadyText(result.stdout).trimEnd(), MAX_EXAMPLE_CHARS);
  if (result.status === 0) return { ok: true, output };
  return { ok: false, output: `${output}\nExited with code ${result.status}.`.trimStart() };
}
