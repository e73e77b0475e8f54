import { z } from "zod";

export const SourceFile = z.object({ path: z.string().min(1).max(200), content: z.string().max(40_000) });
export type SourceFile = z.infer<typeof SourceFile>;

/** In the solution, a gap is the lines between a comment line `<gap NAME>` and a comment line `</gap>`. */
export const Gap = z.object({
  name: z.string().min(1).max(40).describe("Lower-case words joined by hyphens, as in the gap's marker."),
  instruction: z.string().min(1).max(600).describe("What the learner must make happen here, without the code."),
  stub: z.string().max(2000).describe("The code that stands here in the starter. May be empty."),
  wrong: z
    .array(
      z.object({
        code: z.string().min(1).max(2000).describe("Code for this gap that looks right, compiles and is wrong."),
        mistake: z.string().min(1).max(200).describe("What it gets wrong."),
      }),
    )
    .max(3)
    .default([]),
});
export type Gap = z.infer<typeof Gap>;

export const Exercise = z.object({
  task: z.string().min(1).max(6000).describe("Markdown: the situation, and every behaviour that the tests check."),
  files: z.array(SourceFile).min(1).max(8).describe("The whole solution, with its gaps marked."),
  tests: z.array(SourceFile).min(1).max(4),
  gaps: z.array(Gap).min(1).max(6),
  hints: z.array(z.string().min(1).max(1000)).min(2).max(6).describe("In order, from a nudge to a near-answer."),
});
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
  /** The solution with one gap left open. Empty when the solution itself fails. */
  gaps: z.array(z.object({ gap: z.string(), result: RunResult })),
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
