import { z } from "zod";
import type { NamedEvent } from "./events.ts";
import { ExampleRun, Exercise, ExerciseRun, IsolationName, RunResult, SourceFile } from "./exercise.ts";
import { Finding, Round } from "./finding.ts";
import { Program, STEPS, Step } from "./step.ts";

const option = z.string().min(1).max(300);

/** With a program, its answer is typed. Without one, its wrong options are the answers to the rest of its set. */
export const Question = z.object({
  objective: z.string().max(20).describe("The id of the objective that it tests."),
  stem: z.string().min(1).max(1200).describe("Markdown."),
  program: Program.nullable().describe("For a question whose answer is typed. It is shown under the stem."),
  right: z.array(option).min(1).max(2).describe("Its answer, or exactly what the program prints."),
  wrong: z.array(option).max(7),
  explanation: z.string().min(1).max(600).describe("Why it is right, in a sentence."),
});
export type Question = z.infer<typeof Question>;

const { objective, stem, right, explanation } = Question.shape;

/** The writer gives no wrong option, so it cannot make one that looks less right than the key. */
export const QuizReply = z.object({
  sets: z.array(z.object({ objective, questions: z.array(z.object({ stem, right, explanation })).max(4) })).max(12),
  typed: z.array(z.object({ objective, stem, program: Program, prints: option, explanation })).max(2),
});
export type QuizReply = z.infer<typeof QuizReply>;

/** Whether two questions have the same options, and so are of one set. */
export function areOfOneSet(ours: string[], theirs: string[]): boolean {
  return ours.length > 1 && ours.length === theirs.length && ours.every((each) => theirs.includes(each));
}

export function optionsOf({ program, right, wrong }: Pick<Question, "program" | "right" | "wrong">): string[] {
  return program ? [] : [...right, ...wrong];
}

const DocsBehind = z.array(
  z.object({
    claim: z.string().max(20).describe("The id of the claim that a run contradicted."),
    instead: z.string().min(1).max(500).describe("What the tool does."),
  }),
);

export const Teaching = z.object({
  files: z.array(SourceFile).max(12).describe("The whole solution, with its gaps marked."),
  tests: z.array(SourceFile).max(12),
  steps: z.array(Step).max(STEPS.most),
  start: z.string().max(200).nullable().describe("Of a milestone: the command that runs the project. Otherwise null."),
  uses: z
    .array(z.string().max(80))
    .max(20)
    .describe("The concepts of other lessons that this one needs, named as the plan names them."),
});
export type Teaching = z.infer<typeof Teaching>;

export const Lesson = Teaching.extend({
  files: z.array(SourceFile),
  tests: z.array(SourceFile),
  quiz: z.array(Question),
  docsBehind: DocsBehind,
});
export type Lesson = z.infer<typeof Lesson>;

const { shape } = Step;

/** Only what changes. */
export const LessonRepair = z.object({
  steps: z
    .array(
      z.object({
        number: z.int().min(1).max(STEPS.most).describe("One past the last adds a step, which needs every field."),
        title: shape.title.nullable(),
        objectives: shape.objectives.nullable(),
        idea: shape.idea.nullable(),
        diagram: z.string().max(800).nullable().describe("Empty removes it."),
        example: shape.example,
        task: shape.task.nullable(),
        work: shape.work.nullable(),
        hints: shape.hints.nullable(),
      }),
    )
    .max(STEPS.most)
    .describe("Null keeps a field as it is."),
  edits: z
    .array(
      z.object({
        path: SourceFile.shape.path,
        find: z.string().min(1).max(8000).nullable().describe("Text that stands once in the file. Null for all of it."),
        replace: SourceFile.shape.content.describe("An empty file is removed."),
      }),
    )
    .max(30)
    .describe("To files and tests, in order."),
  questions: z
    .array(z.object({ number: z.int().min(1).max(200), question: Question.omit({ objective: true, wrong: true }) }))
    .max(24),
  uses: Teaching.shape.uses.nullable(),
  docsBehind: DocsBehind.max(4).nullable().describe("Null, unless a tool's real output has contradicted a claim."),
});
export type LessonRepair = z.infer<typeof LessonRepair>;

/** `lesson` is null for a draft that has no steps, from an earlier release. Such a lesson is written anew. */
export const LessonDraft = z.object({
  round: Round,
  lesson: z.union([Lesson, z.object({ explanation: z.string() }).transform(() => null), z.null()]),
});
export type LessonDraft = z.infer<typeof LessonDraft>;

export function questionId(index: number): string {
  return `q${index + 1}`;
}

/** An answer that is meant to pass a step without its skill. */
export const Shortcut = z.object({
  step: z.int().min(1).max(STEPS.most),
  cheat: z.string().min(1).max(300).describe("What it leaves out or gets wrong."),
  code: z.string().min(1).max(2000).describe("It stands in place of that step's whole gap."),
});
export type Shortcut = z.infer<typeof Shortcut>;

/** Other models' answers to a lesson, and digests of what each was shown, so that neither is asked the same twice. */
export const Answered = z.object({
  asked: z.string(),
  second: z.array(SourceFile),
  attacked: z.string(),
  shortcuts: z.array(Shortcut),
});
export type Answered = z.infer<typeof Answered>;

/** What the sandbox saw of one draft. With no isolation, nothing was run. */
export const LessonRun = z.object({
  draft: z.uuid(),
  isolation: IsolationName.nullable(),
  /** Each of the lesson's examples and programs, by its whole text. */
  programs: z.array(ExampleRun.extend({ code: z.string() })).default([]),
  exercise: ExerciseRun.nullable(),
  /** Null until the other models' answers have been run. */
  shortcuts: z
    .array(Shortcut.extend({ passes: z.boolean() }))
    .nullable()
    .default(null),
  /** The solver's answer, made from what the learner sees. */
  second: z
    .object({ files: z.array(SourceFile), result: RunResult })
    .nullable()
    .default(null),
  tool: z.object({ tool: z.string(), version: z.string() }).nullable().default(null),
  /** Of the worked example, in a lesson that has no steps. */
  example: ExampleRun.nullish(),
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
export const Revision = z.object({
  outcome: z.enum(["revised", "kept", "restored"]),
  reason: z.string().nullable(),
  /** What the learner asked for, if that was a new lesson and no repair. */
  topic: z.string().optional(),
});
export type Revision = z.infer<typeof Revision>;

export const ShippedQuestion = z.object({
  id: z.string(),
  objective: z.string(),
  stem: z.string(),
  program: z.string().nullable().default(null),
  options: z.array(z.string()),
  /** The places of the right options, or what is to be typed. */
  answer: z.union([z.int(), z.array(z.int()), z.string()]),
  explanation: z.string(),
  /** It waits for a retake or a review. */
  spare: z.boolean().optional(),
});
export type ShippedQuestion = z.infer<typeof ShippedQuestion>;

const Shipped = z.object({
  draft: z.uuid(),
  docsBehind: DocsBehind,
  quiz: z.array(ShippedQuestion),
  run: LessonRun.nullable(),
  problems: z.array(Finding),
  /** Left out when it first ships. */
  revision: Revision.optional(),
});

/** A lesson as it ships: its best attempt, without the parts that still fail. */
export const LessonInSteps = Shipped.extend({
  steps: z.array(Step.extend({ id: z.string() })),
  exercise: Exercise.nullable(),
  /** Of a milestone. `first` is the lesson that began the project, and `kept` names earlier milestones' tests. */
  milestone: z.object({ first: z.string(), kept: z.array(z.string()), start: z.string().nullable() }).nullable(),
});
export type LessonInSteps = z.infer<typeof LessonInSteps>;

/** One text and one exercise, as releases up to 0.3 stored a lesson. */
export const LessonInOnePiece = Shipped.extend({
  explanation: z.string(),
  example: z
    .object({ intro: z.string(), code: z.string(), fails: z.boolean().default(false), walkthrough: z.string() })
    .nullable(),
  exercise: Exercise.extend({ task: z.string(), hints: z.array(z.string()) }).nullable(),
  selfCheck: z.object({ task: z.string(), checklist: z.array(z.string()), answer: z.string() }).nullable(),
});
export type LessonInOnePiece = z.infer<typeof LessonInOnePiece>;

export const ApprovedLesson = z.union([LessonInSteps, LessonInOnePiece]);
export type ApprovedLesson = z.infer<typeof ApprovedLesson>;

/** All the Markdown and code that a lesson shows before its quiz. */
export function textsOf(lesson: ApprovedLesson): string[] {
  const texts =
    "steps" in lesson
      ? lesson.steps.flatMap(({ idea, example, task }) => [idea, example?.code, task])
      : [
          lesson.explanation,
          ...[lesson.example?.intro, lesson.example?.code, lesson.example?.walkthrough],
          (lesson.exercise ?? lesson.selfCheck)?.task,
        ];
  return texts.flatMap((text) => text || []);
}
