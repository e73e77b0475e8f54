import { z } from "zod";
import type { NamedEvent } from "./events.ts";
import { ExampleRun, Exercise, ExerciseRun, IsolationName, RunResult, SourceFile } from "./exercise.ts";
import { Finding, Round } from "./finding.ts";

export const Question = z.object({
  objective: z.string().max(20).describe("The id of the objective that it tests."),
  stem: z.string().min(1).max(1500).describe("Markdown."),
  program: z
    .string()
    .min(1)
    .max(2500)
    .nullable()
    .default(null)
    .describe("For a predict-the-output question, the whole program, which is shown under the stem. Otherwise null."),
  options: z.array(z.string().min(1).max(400)).min(3).max(4),
  answer: z.int().describe("The index of the right option, from 0."),
  explanation: z.string().min(1).max(1000).describe("Why it is right, and what the tempting wrong option misses."),
});
export type Question = z.infer<typeof Question>;

export const Example = z.object({
  intro: z.string().min(1).max(1500).describe("Markdown: the problem that the example solves."),
  code: z.string().min(1).max(8000).describe("One whole program, without a Markdown fence."),
  fails: z.boolean().default(false).describe("True when its point is that the tool rejects it. Usually false."),
  walkthrough: z.string().min(1).max(3000).describe("Markdown, shown after the output: what to notice, and why."),
});
export type Example = z.infer<typeof Example>;

/** An exercise that nothing can run, so the learner judges their own work. */
export const SelfCheck = z.object({
  task: z.string().min(1).max(6000).describe("Markdown."),
  checklist: z.array(z.string().min(1).max(300)).min(2).max(8).describe("What a good answer does, without giving it."),
  answer: z.string().min(1).max(8000).describe("Markdown: a model answer, hidden until they have tried."),
});
export type SelfCheck = z.infer<typeof SelfCheck>;

const DocsBehind = z.array(
  z.object({
    claim: z.string().max(20).describe("The id of the claim that a run contradicted."),
    instead: z.string().min(1).max(500).describe("What the tool does."),
  }),
);

export const Lesson = z.object({
  explanation: z.string().min(1).max(14_000).describe("Markdown, with headings from level 2 down, and no title."),
  example: Example,
  exercise: Exercise.nullable(),
  selfCheck: SelfCheck.nullable().default(null),
  quiz: z.array(Question).min(2).max(16),
  uses: z
    .array(z.string().max(80))
    .max(60)
    .default([])
    .describe("The concepts of other lessons that this one needs or recalls, named as the plan names them."),
  docsBehind: DocsBehind.max(4).default([]).describe("Empty, unless a tool's real output has contradicted a claim."),
});
export type Lesson = z.infer<typeof Lesson>;

/** All of a lesson but its exercise, which is written at the same time. */
export const Teaching = Lesson.omit({ exercise: true });
export type Teaching = z.infer<typeof Teaching>;

export const ExerciseReply = z.object({ exercise: Exercise });
export type ExerciseReply = z.infer<typeof ExerciseReply>;

const ExerciseRepair = z.object({
  task: Exercise.shape.task.nullable(),
  files: Exercise.shape.files.nullable(),
  tests: Exercise.shape.tests.nullable(),
  gaps: Exercise.shape.gaps.nullable(),
  hints: Exercise.shape.hints.nullable(),
});

/** The parts that a repair replaces. Null keeps a part as it is. */
export const LessonRepair = z.object({
  explanation: Lesson.shape.explanation.nullable(),
  example: Example.nullable(),
  exercise: ExerciseRepair.nullable().describe("Within it too, null keeps a field as it is."),
  selfCheck: SelfCheck.nullable().default(null),
  quiz: z.array(Question.nullable()).min(2).max(16).nullable().describe("Null in a place keeps the question there."),
  uses: z.array(z.string().max(80)).max(60).nullable().default(null),
  docsBehind: DocsBehind.max(4).nullable().default(null),
});
export type LessonRepair = z.infer<typeof LessonRepair>;

export const LessonDraft = z.object({ round: Round, lesson: Lesson });
export type LessonDraft = z.infer<typeof LessonDraft>;

export function questionId(index: number): string {
  return `q${index + 1}`;
}

/** What the sandbox saw of one draft. With no isolation, nothing was run. */
export const LessonRun = z.object({
  draft: z.uuid(),
  isolation: IsolationName.nullable(),
  example: ExampleRun.nullable(),
  exercise: ExerciseRun.nullable(),
  /** For each question, the run of its program, if it has one. */
  predictions: z.array(ExampleRun.nullable()).default([]),
  /** A second model's answer to the exercise, made from what the learner sees. */
  second: z
    .object({ files: z.array(SourceFile), result: RunResult })
    .nullable()
    .default(null),
  tool: z.object({ tool: z.string(), version: z.string() }).nullable().default(null),
});
export type LessonRun = z.infer<typeof LessonRun>;

/** A round that was given up has used its step keys too, so this counts the rounds that were asked for, not the drafts. */
export function nextRevision(history: NamedEvent[], lessonId: string): Round {
  const asked = history.flatMap(({ payload }) =>
    "next" in payload && "lessonId" in payload && payload.lessonId === lessonId ? payload.next.revision : [],
  );
  return { revision: Math.max(0, ...asked) + 1, attempt: 1 };
}

/** What came of sending a shipped lesson back. `kept`: it stays as it was, for this `reason`. */
export const Revision = z.object({ outcome: z.enum(["revised", "kept", "restored"]), reason: z.string().nullable() });
export type Revision = z.infer<typeof Revision>;

/** A lesson as it ships: its best attempt, without the parts that still fail. */
export const ApprovedLesson = z.object({
  draft: z.uuid(),
  explanation: z.string(),
  example: Example.nullable(),
  exercise: Exercise.nullable(),
  selfCheck: SelfCheck.nullable(),
  docsBehind: DocsBehind,
  quiz: z.array(Question.extend({ id: z.string() })),
  run: LessonRun.nullable(),
  problems: z.array(Finding),
  /** Left out when it first ships. */
  revision: Revision.optional(),
});
export type ApprovedLesson = z.infer<typeof ApprovedLesson>;
