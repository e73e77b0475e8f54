import { z } from "zod";

export const SourceFile = z.object({ path: z.string().min(1).max(200), content: z.string().max(40_000) });
export type SourceFile = z.infer<typeof SourceFile>;

const words = z.array(z.string().regex(/^[\w$]{1,40}$/)).max(4);

/** For a skill that leaves no trace in what the code does. Comments and strings do not count. */
export const Rule = z.object({
  uses: words.describe("Keywords or names, of which the learner's code must have one."),
  avoids: words.describe("Those that it must not have."),
});
export type Rule = z.infer<typeof Rule>;

export const WrongAnswer = z.object({
  code: z.string().min(1).max(2000),
  mistake: z.string().min(1).max(300).describe("Said to a learner who makes it: what goes wrong, without the answer."),
});
export type WrongAnswer = z.infer<typeof WrongAnswer>;

/** In the solution, a gap is the lines between a comment line `<gap NAME>` and a comment line `</gap>`. */
export const Gap = z.object({
  name: z.string(),
  instruction: z.string(),
  stub: z.string(),
  wrong: z.array(WrongAnswer).default([]),
  rule: Rule.nullish(),
});
export type Gap = z.infer<typeof Gap>;

/** The whole solution with its gaps marked, and its tests. */
export const Exercise = z.object({ files: z.array(SourceFile), tests: z.array(SourceFile), gaps: z.array(Gap) });
export type Exercise = z.infer<typeof Exercise>;

export const IsolationName = z.enum(["docker", "bubblewrap", "macos", "unisolated"]);
export type IsolationName = z.infer<typeof IsolationName>;

export const TestResult = z.object({ name: z.string(), passed: z.boolean(), message: z.string() });
export type TestResult = z.infer<typeof TestResult>;

/** One run of a set of files. It holds no timing and no temporary path, so the same files give the same result. */
export const RunResult = z.object({
  /** `passed` needs a clean compile, at least one test, and none failed or skipped. `limit` is time, memory, processes or output. */
  outcome: z.enum(["passed", "failed", "type-error", "syntax-error", "no-tests", "crashed", "limit"]),
  tests: z.array(TestResult),
  /** Compiler errors, the crash or the limit that was hit, one short entry each. */
  diagnostics: z.array(z.string()),
});
export type RunResult = z.infer<typeof RunResult>;

/** The solution with one thing wrong in it. */
export const WrongAnswerRun = z.object({
  gap: z.string().nullable(),
  /** `teacher`, or the kind of mutation, such as `constant` or `flipped-condition`. */
  kind: z.string(),
  /** What was changed, in words that the exercise's writer can act on. */
  change: z.string(),
  /** If it passes, that blocks. Any other that passes may be harmless, and a reviewer judges it. */
  gross: z.boolean(),
  result: RunResult,
});
export type WrongAnswerRun = z.infer<typeof WrongAnswerRun>;

export const ExerciseRun = z.object({
  solution: RunResult,
  starter: RunResult,
  /** The solution with one gap left open, and of a step, the later ones too. Empty when the solution itself fails. */
  gaps: z.array(z.object({ gap: z.string(), result: RunResult })),
  /** Each step, solved while the later ones are open. `tolerated` are the places of the compiler errors that those cause. */
  steps: z.array(z.object({ gap: z.string(), tolerated: z.array(z.string()), result: RunResult })).default([]),
  /** Of a milestone: the last milestone's solution, under this one's tests. */
  before: RunResult.nullable().default(null),
  /** The solution's second run. */
  again: RunResult.nullable().default(null),
  /** The solution in another style, which must pass. Null when the tests show no sign of reading the source. */
  restyled: RunResult.nullable().default(null),
  wrong: z.array(WrongAnswerRun).default([]),
});
export type ExerciseRun = z.infer<typeof ExerciseRun>;

/** A worked example, compiled and run. When `ok` is false, `output` says why. */
export const ExampleRun = z.object({ ok: z.boolean(), output: z.string() });
export type ExampleRun = z.infer<typeof ExampleRun>;
