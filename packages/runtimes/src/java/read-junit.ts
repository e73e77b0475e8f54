import type { RunResult, TestResult } from "@coursewright/contracts";
import { z } from "zod";
import type { JobResult } from "../job.ts";
import { finishedRun, jsonLines, runResult, SKIPPED } from "../run-result.ts";

const Line = z.object({
  type: z.enum(["error", "class", "test", "done"]),
  kind: z.string(),
  name: z.string(),
  message: z.string(),
});
const PARSE_ERROR =
  /^compiler\.err\.(expected|illegal\.start|premature\.eof|not\.stmt|unclosed|illegal\.char|else\.without|class\.method)/;

/** Drops the identity hashes that `toString` prints, and the frames of Java's own code. */
export function steadyJava(text: string): string {
  return text.replace(/@[0-9a-f]{6,8}\b/g, "@…").replace(/\n\tat (java\.base|jdk\.\w+)\/.*/g, "");
}

/** `testFiles` are in the order in which their classes ran. */
export function readJunit(result: JobResult, testFiles: string[]): RunResult {
  if ("stopped" in result) return runResult("limit", [], [result.stopped]);
  const lines = jsonLines(result.stdout, Line);
  const errors = lines.filter(({ type }) => type === "error");
  if (errors.length > 0) {
    const outcome = errors.some(({ kind }) => PARSE_ERROR.test(kind)) ? "syntax-error" : "type-error";
    return runResult(
      outcome,
      [],
      errors.map(({ name, message }) => `${name.replace(/^\.\//, "")}: ${message}`),
    );
  }
  const byFile: TestResult[][] = [];
  for (const { type, kind, name, message } of lines) {
    if (type === "class") byFile.push([]);
    if (type === "test")
      byFile
        .at(-1)
        ?.push({ name, passed: kind === "passed", message: kind === "skipped" ? SKIPPED : steadyJava(message) });
  }
  // JUnit's own order is one that it means nobody to rely on.
  const tests = byFile.flatMap((own) => own.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true })));
  if (!lines.some(({ type }) => type === "done")) {
    const thrown = /^(?:Exception in thread|Error:).*/m.exec(result.stderr)?.[0] ?? "Look for System.exit.";
    return runResult("crashed", tests, [`The program ended before its tests finished. ${thrown}`]);
  }
  return finishedRun(
    tests,
    testFiles.filter((_, index) => !byFile[index]?.length),
  );
}
