// Builds the recorded TypeScript course twice: as usual, and with one model call at a time. docs/figures.md has the method.
import { availableParallelism } from "node:os";
import { parseArgs } from "node:util";
import { recording } from "../e2e/recordings/recordings.ts";
import { criticalPath } from "./course/critical-path.ts";
import { timedBuild } from "./course/timed-build.ts";
import { machine } from "./machine.ts";

const AT_MOST = { seconds: 600, overCriticalPath: 1.2, firstLessonModelSeconds: 60, firstLessonShare: 0.08, usd: 1 };
const AT_LEAST = { speedup: 5 };
const NOTE = "Tokens are estimated at four bytes each, and leave out thinking.";

const { values } = parseArgs({ options: { json: { type: "boolean" }, quick: { type: "boolean" } } });
const scale = values.quick ? 0.1 : 1;
const course = recording("typescript");
const ours = await timedBuild(course, { scale, settings: {} });
const serial = await timedBuild(course, { scale, settings: { LEARN_GEMINI_CONCURRENCY: "1" } });

const tokens = (kind: "input" | "output"): number => ours.calls.reduce((sum, { billed }) => sum + billed[kind], 0);
const calls = ours.calls.map(({ step, billed }) => ({ key: step, seconds: (1 + billed.output / 100) * scale }));
// With one call at a time the sandbox has no queue, so those runs show what the tools alone take.
const chainSeconds = criticalPath([...calls, ...serial.toolRuns], ours.milestones);
const toolCpuSecondsACore = ours.toolCpuSeconds / availableParallelism();
const measured = {
  seconds: ours.seconds,
  speedup: serial.seconds / ours.seconds,
  overCriticalPath: ours.seconds / Math.max(chainSeconds, toolCpuSecondsACore),
  firstLessonShare: ours.firstLessonSeconds / serial.seconds,
  firstLessonModelSeconds: criticalPath(
    calls.filter(({ key }) => !/\bu\d+-l\d+\b/.test(key) || /\bu1-l1\b/.test(key)),
    [],
  ),
  usd: ours.usd,
  serialSeconds: serial.seconds,
  firstLessonSeconds: ours.firstLessonSeconds,
  chainSeconds,
  toolCpuSecondsACore,
  calls: calls.length,
  inputTokens: tokens("input"),
  outputTokens: tokens("output"),
};
const figures = Object.fromEntries(Object.entries(measured).map(([name, value]) => [name, Number(value.toFixed(3))]));
const missed = Object.entries(measured).flatMap(([name, value]) => {
  const [most = Infinity, least = 0] = [AT_MOST, AT_LEAST].map((targets: Record<string, number>) => targets[name]);
  return value > most || value < least ? name : [];
});

if (values.json) {
  const targets = { atMost: AT_MOST, atLeast: AT_LEAST };
  console.log(
    JSON.stringify({ ok: missed.length === 0, ...figures, missed, targets, scale, note: NOTE, machine: machine() }),
  );
} else {
  console.table(figures);
  console.log(`${NOTE} On ${machine()}.`);
  if (values.quick) console.log("The model's delays were a tenth of the usual, so the times and ratios judge nothing.");
  else console.log(missed.length === 0 ? "Every target is met." : `Targets missed: ${missed.join(", ")}.`);
}
process.exitCode = missed.length === 0 || values.quick ? 0 : 1;
