import { z } from "zod";
import { type Exercise, Rule, WrongAnswer } from "./exercise.ts";

export const STEP_KINDS = ["write", "fix", "predict", "do", "self-check"] as const;
export const STEPS = { least: 3, usual: 4, most: 6, minutes: 5 } as const;

const hidden = z.string().max(3000);

/** The three parts, a line apart, are one program. The learner sees only `code`. */
export const Program = z.object({
  before: hidden.describe("Hidden set-up, such as imports. May be empty."),
  code: z.string().min(1).max(1500),
  after: hidden.describe("Hidden lines that end it or call it. May be empty."),
});
export type Program = z.infer<typeof Program>;

const wrong = z.array(WrongAnswer).max(4);

const GapWork = z.object({
  kind: z.enum(["write", "fix", "do"]),
  stub: z.string().max(2000).describe("What stands in the gap at first. For fix, the code with its mistake."),
  wrong,
  rule: Rule.nullable().describe("Usually null."),
});
const Prediction = z.object({
  kind: z.literal("predict"),
  program: Program,
  answer: z.string().min(1).max(80).describe("Exactly what it prints."),
  wrong,
});
const SelfCheck = z.object({
  kind: z.literal("self-check"),
  checklist: z.array(z.string().min(1).max(200)).min(1).max(4).describe("What a good answer does, without giving it."),
  answer: z.string().min(1).max(2000).describe("Markdown: a model answer, hidden until they have tried."),
});

/** One idea, and then one thing to do. */
export const Step = z.object({
  title: z.string().min(1).max(70),
  objectives: z.array(z.string().max(20)).min(1).max(12).describe("The ids of those that it practises."),
  minutes: z.int().min(1).max(STEPS.minutes),
  idea: z.string().min(1).max(1500).describe("Markdown."),
  diagram: z.string().min(1).max(800).nullable(),
  example: Program.extend({
    shows: z.enum(["nothing", "output", "error"]).describe("What is shown of its run. With error, it must fail."),
  }).nullable(),
  task: z.string().min(1).max(1500).describe("Markdown."),
  work: z.union([GapWork, Prediction, SelfCheck]),
  hints: z.array(z.string().min(1).max(500)).min(1).max(3),
});
export type Step = z.infer<typeof Step>;

/** A step's id is also the name of its gap, and the part that a finding names. */
export function stepId(index: number): string {
  return `step-${index + 1}`;
}

export function isStepId(name: string): boolean {
  return /^step-\d$/.test(name);
}

export function stepNumber(id: string): number {
  return Number(/\d+/.exec(id)?.[0]);
}

export function wholeProgram({ before, code, after }: Program): string {
  return `${[before, code, after].filter((part) => part.trim() !== "").join("\n")}\n`;
}

/** Null if no step has a gap. */
export function exerciseOf({
  steps,
  files,
  tests,
}: Pick<Exercise, "files" | "tests"> & { steps: Step[] }): Exercise | null {
  const gaps = steps.flatMap(({ title, work }, index) =>
    "stub" in work
      ? { name: stepId(index), instruction: title, stub: work.stub, wrong: work.wrong, rule: work.rule }
      : [],
  );
  return gaps.length > 0 ? { files, tests, gaps } : null;
}

/** An answer as it is compared: without the backticks, quotes and spacing that people differ in. */
export function asTyped(answer: string): string {
  return answer
    .normalize("NFKC")
    .replace(/["'`“”‘’]/g, "")
    .replace(/\s+/g, " ")
    .replace(/ ?([^\p{L}\p{N} ]) ?/gu, "$1")
    .trim();
}
