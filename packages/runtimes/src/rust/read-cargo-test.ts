import type { RunResult, TestResult } from "@coursewright/contracts";
import { z } from "zod";
import type { JobResult } from "../job.ts";
import { finishedRun, jsonLines, runResult, SKIPPED } from "../run-result.ts";

/** Comes before each test file's output, with its path. */
export const FILE_MARK = "\u001efile ";

/** A line of `cargo --message-format json`. */
const CompilerMessage = z.object({
  message: z.object({ level: z.string(), rendered: z.string(), code: z.unknown(), message: z.string() }),
});
const PARSE_ERROR =
  /^(expected |unexpected |mismatched closing|this file contains an unclosed|unterminated|unknown start of token)/;

export function steadyRust(text: string): string {
  return text
    .replace(/\n?note: run with `RUST_BACKTRACE=1`.*/g, "")
    .replace(/^(thread '.*?') \(\d+\)/gm, "$1")
    .replace(/\b0x[0-9a-f]{8,}/g, "0x…");
}

/** Rust puts the place first, where the reason belongs. */
function failureIn(output: string, name: string): string {
  const [, section = ""] = output.split(`\n---- ${name} stdout ----\n`);
  const [text = ""] = steadyRust(section).split(/\n---- .* stdout ----\n|\nfailures:\n/);
  return text.replace(/\n*thread '.*' panicked at (.*:\d+):\d+:\n([\s\S]*?)\s*$/, "\n$2\nAt $1").trim();
}

function testsIn(output: string): TestResult[] {
  return [...output.matchAll(/^test (\S+)(?: - should panic)? \.\.\. (ok|FAILED|ignored)\b/gm)].map(
    ([, name = "", ending]) => ({
      name,
      passed: ending === "ok",
      message: ending === "ok" ? "" : ending === "ignored" ? SKIPPED : failureIn(output, name),
    }),
  );
}

export function readCargoTest(result: JobResult): RunResult {
  if ("stopped" in result) return runResult("limit", [], [result.stopped]);
  const [built = "", ...files] = result.stdout.split(FILE_MARK);
  if (files.length === 0) {
    const errors = jsonLines(built, CompilerMessage)
      .map(({ message }) => message)
      .filter(({ level, message }) => level === "error" && !message.startsWith("aborting due"));
    if (errors.length === 0) return runResult("crashed", [], [built.replace(/^\{.*\n/gm, "").trim()]);
    const isSyntax = errors.some(({ code, message }) => code === null && PARSE_ERROR.test(message));
    return runResult(
      isSyntax ? "syntax-error" : "type-error",
      [],
      errors.map(({ rendered }) => rendered.trimEnd()),
    );
  }
  const runs = files.map((output) => ({ path: output.split("\n", 1)[0] ?? "", output, tests: testsIn(output) }));
  const tests = runs.flatMap((each) => each.tests);
  const cutShort = runs.find(({ output }) => !/^test result: /m.test(output));
  if (cutShort) {
    const why = /has overflowed its stack/.test(cutShort.output) ? "The stack overflowed." : "Look for process::exit.";
    return runResult("crashed", tests, [`${cutShort.path}: the program ended before its tests finished. ${why}`]);
  }
  return finishedRun(
    tests,
    runs.flatMap((each) => (each.tests.length === 0 ? each.path : [])),
  );
}
