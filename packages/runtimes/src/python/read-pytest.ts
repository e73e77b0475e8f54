import type { RunResult, TestResult } from "@coursewright/contracts";
import { z } from "zod";
import type { JobResult } from "../job.ts";
import { finishedRun, jsonLines, runResult } from "../run-result.ts";

const HarnessRecord = z.discriminatedUnion("type", [
  z.object({ type: z.literal("test"), id: z.string(), skipped: z.boolean(), failure: z.string().nullable() }),
  z.object({ type: z.literal("syntax"), message: z.string() }),
  z.object({ type: z.literal("crash"), message: z.string() }),
  z.object({ type: z.literal("done") }),
]);

const ENDED_EARLY = "The process ended before its tests finished. Look for sys.exit, os._exit or pytest.exit.";
const SKIPPED = "This test is skipped or expected to fail. Every test must run.";

/** Drops what differs from run to run: addresses (which pytest may cut in the middle), mock ids and timings.
 * Advice to use pytest's flags goes too, since `learn check` has none of them. */
export function steadyPython(text: string): string {
  return text
    .replace(/\bat 0x[0-9a-f.]{6,}|(?<=\.\.\.)(?:t? ?0?x)?[0-9a-f]{4,12}(?=>)/g, (found) =>
      found.startsWith("at ") ? "at 0x…" : "",
    )
    .replace(/\n *Use -v to get more diff|, use '?-vv?'? to show/g, "")
    .replace(/ id='\d{8,}'/g, "")
    .replace(/^(Ran \d+ tests?) in [\d.]+s$/gm, "$1")
    .replace(/File "[^"\n]*\/lib(?:64)?\/python3\.\d+\//g, 'File "')
    .replace(/ \(\/[^()\n]*\/lib(?:64)?\/python3\.\d+\/[^()\n]*\)/g, "")
    .replace(/\/tmp\/tmp\w{8}/g, "/tmp/tmp…");
}

/** Judges by the harness's records alone, since the code under test can set the exit status. */
export function readPytest(result: JobResult, testFiles: string[]): RunResult {
  if ("stopped" in result) return runResult("limit", [], [result.stopped]);
  const records = jsonLines(result.stdout, HarnessRecord);
  const messages = (type: "syntax" | "crash"): string[] =>
    records.flatMap((record) => (record.type === type ? [steadyPython(record.message)] : []));
  const ran = records.filter((record) => record.type === "test");
  const tests = ran.map(
    ({ id, skipped, failure }): TestResult => ({
      name: testFiles.length > 1 ? id : id.replace(/^.*?::/, ""),
      passed: !skipped && failure === null,
      message: skipped ? SKIPPED : steadyPython(failure ?? ""),
    }),
  );
  if (messages("syntax").length > 0) return runResult("syntax-error", [], messages("syntax"));
  if (messages("crash").length > 0) return runResult("crashed", tests, messages("crash"));
  if (!records.some((record) => record.type === "done")) {
    // pytest reports a conftest.py that does not load before any plugin hears of it.
    const errors = result.stderr.match(/(?<=^E {3}).+/gm) ?? [];
    return runResult("crashed", tests, errors.length > 0 ? errors.map(steadyPython) : [ENDED_EARLY]);
  }
  const empty = testFiles.filter((file) => !ran.some(({ id }) => id === file || id.startsWith(`${file}::`)));
  return finishedRun(tests, empty);
}
