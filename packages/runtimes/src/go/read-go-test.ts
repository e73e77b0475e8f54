import type { RunResult, SourceFile, TestResult } from "@coursewright/contracts";
import { z } from "zod";
import type { JobResult } from "../job.ts";
import { finishedRun, jsonLines, runResult, SKIPPED } from "../run-result.ts";

/** A line of `go test -json`. */
const Event = z.object({
  Action: z.string(),
  Package: z.string().default(""),
  Test: z.string().optional(),
  Output: z.string().default(""),
});
type Event = z.infer<typeof Event>;

const FRAME = /^\s*(=== \w+|--- \w+:) |^(PASS|FAIL|ok|exit status)\b/;
const PARSE_ERROR = /syntax error|: expected |not terminated|missing ','/;
const NOT_RUN = "Not run, because the program ended before it.";

/** Of a panic's stack, only the first place in the exercise's own files stays. */
export function steadyGo(text: string): string {
  const [said = "", ...stack] = text.split(/\n+goroutine \d+ /);
  const place = /^\t(?:\.\/)?((?!\/|\$|_testmain)[\w./-]+\.go:\d+)/m.exec(stack.join("\n"))?.[1];
  const steady = said.replace(/ \[recovered.*\]|\n\tpanic: .*|\n\[signal .*/g, "").replace(/\b0x[0-9a-f]{8,}/g, "0x…");
  return place ? `${steady}\nAt ${place}` : steady;
}

function testOf(events: Event[], all: Event[]): TestResult[] {
  const { Test: name = "", Package } = events[0] ?? {};
  const ending = events.findLast(({ Action }) => /^(pass|fail|skip)$/.test(Action))?.Action;
  const children = all.filter((event) => event.Package === Package && event.Test?.startsWith(`${name}/`));
  const said = events.map(({ Output }) => (FRAME.test(Output) ? "" : Output.replace(/^ {4}/, ""))).join("");
  // A parent says nothing that its subtests do not, unless it has words of its own.
  if (children.length > 0 && (ending === "pass" || (said === "" && children.some(({ Action }) => Action === "fail"))))
    return [];
  const message = ending === "pass" ? "" : ending === "skip" ? SKIPPED : steadyGo(said).trim();
  return [{ name, passed: ending === "pass", message }];
}

export function readGoTest(result: JobResult, testFiles: SourceFile[]): RunResult {
  if ("stopped" in result) return runResult("limit", [], [result.stopped]);
  const events = jsonLines(result.stdout, Event);
  const built =
    events.flatMap(({ Action, Output }) => (Action === "build-output" ? Output : [])).join("") + result.stderr;
  const errors = built
    .split(/\n(?=\S)/)
    .flatMap((entry) => (/^(#|go: finding|$)/.test(entry) ? [] : entry.replace(/^\.\//, "").trimEnd()));
  const ofTests = events.filter((event) => event.Test);
  if (
    errors.length > 0 &&
    result.status !== 0 &&
    (ofTests.length === 0 || /\[(build|setup) failed\]/.test(result.stdout))
  ) {
    return runResult(errors.some((error) => PARSE_ERROR.test(error)) ? "syntax-error" : "type-error", [], errors);
  }
  const tests = [...Map.groupBy(ofTests, (event) => `${event.Package} ${event.Test}`).values()].flatMap((own) =>
    testOf(own, events),
  );
  const declared = testFiles.flatMap(({ content }) => content.match(/(?<=^func )Test(?![a-z]|Main\()\w*/gm) ?? []);
  const missed = declared.filter((name) => !ofTests.some(({ Test }) => Test === name));
  const all = [...tests, ...missed.map((name) => ({ name, passed: false, message: NOT_RUN }))];
  if (tests.every(({ passed }) => passed) && (missed.length > 0 || result.status !== 0)) {
    const said = steadyGo(events.map(({ Test, Output }) => (Test || FRAME.test(Output) ? "" : Output)).join("")).trim();
    return runResult("crashed", tests, [said || "The program ended before its tests finished. Look for os.Exit."]);
  }
  return finishedRun(all, all.length === 0 ? testFiles.map(({ path }) => path) : []);
}
