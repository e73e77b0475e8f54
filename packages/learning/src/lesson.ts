import {
  LessonId,
  type Passage,
  Rule,
  RuntimeName,
  type SourceFile,
  STEP_KINDS,
  stepNumber,
  Toolchain,
} from "@coursewright/contracts";
import { z } from "zod";

/** One state of a step or a question. An attempt counts while the digest that it names is still the lesson's. */
const Version = z.object({
  id: z.string(),
  digest: z.string(),
  /** When this content first shipped. Null if the lesson began with it. */
  since: z.string().nullable(),
});
export type Version = z.infer<typeof Version>;

const StepVersion = Version.extend({
  /** The digest of each hint, in order. */
  hints: z.array(z.string()),
  /** The starter's files that differ from those of the version before. */
  changed: z.array(z.string()),
  kind: z.enum(STEP_KINDS).default("write"),
  minutes: z.int().default(15),
  objectives: z.array(z.string()).default([]),
});
export type StepVersion = z.infer<typeof StepVersion>;

/** A `spare` question waits for a retake or a review. */
const QuestionVersion = Version.extend({ objective: z.string().default(""), spare: z.boolean().default(false) });
export type QuestionVersion = z.infer<typeof QuestionVersion>;

/** As much of a lesson as says where a learner stands in it. It holds no answer. */
export const LessonEntry = z.object({
  id: LessonId,
  title: z.string(),
  kind: z.string().default("lesson"),
  summary: z.string(),
  state: z.enum(["pending", "ready", "failed"]),
  /** `unverified`: no sandbox ran it. `withheld`: it failed its checks. `self-checked`: the course has no runtime. */
  exercise: z.enum(["verified", "unverified", "withheld", "self-checked", "none"]),
  /** How many a sitting of its quiz asks. */
  questions: z.int(),
  /** Of a milestone: the lesson whose starter began the project. */
  project: LessonId.nullable().default(null),
  objectives: z
    .array(
      z.object({
        id: z.string(),
        statement: z.string(),
        domain: z.object({ title: z.string(), weight: z.number() }).optional(),
      }),
    )
    .default([]),
  /** The facts that the lesson cites, each with the ids of its passages. */
  facts: z.array(z.object({ text: z.string(), passages: z.array(z.string()) })),
  versions: z.object({ steps: z.array(StepVersion), questions: z.array(QuestionVersion) }),
});
export type LessonEntry = z.infer<typeof LessonEntry>;

/** What a lesson shows, in Markdown. A link whose text is `[1]` cites the first of its facts. */
export const LessonText = z.object({
  id: LessonId,
  /** What tests its exercise, if anything. */
  runtime: RuntimeName.nullable(),
  reading: z.string(),
  steps: z.array(
    z.object({
      id: z.string(),
      kind: z.enum(STEP_KINDS),
      /** Empty in a lesson that is one text and one exercise. */
      title: z.string().default(""),
      objectives: z.array(z.string()).default([]),
      /** A rough guess. */
      minutes: z.int(),
      text: z.string(),
      /** What a self-checked answer must do. `text` shows it too. */
      checklist: z.array(z.string()),
    }),
  ),
  /** The numbered list of its facts, with their links. */
  sources: z.string(),
});
export type LessonText = z.infer<typeof LessonText>;

export type StepText = LessonText["steps"][number];

/** `signature` says how it fails. */
const Mistake = z.object({ code: z.string(), mistake: z.string(), signature: z.string().optional() });

/** What a step keeps back. Its gap, if it has one, is in the exercise's key under its id. */
export const StepKey = z.object({
  id: z.string(),
  hints: z.array(z.string()),
  /** What is to be typed, or a model answer. */
  answer: z.string().nullable(),
  wrong: z.array(Mistake),
});
export type StepKey = z.infer<typeof StepKey>;

export const ExerciseKey = Toolchain.extend({
  /** The names of earlier milestones' tests. */
  kept: z.array(z.string()).default([]),
  /** `tests` are those that fail while this gap is open. `open` is its text in the starter. */
  gaps: z.array(
    z.object({
      name: z.string(),
      file: z.string(),
      instruction: z.string(),
      tests: z.array(z.string()),
      stub: z.string().optional(),
      solution: z.string().optional(),
      open: z.string().optional(),
      wrong: z.array(Mistake).default([]),
      rule: Rule.nullish(),
      tolerated: z.array(z.string()).optional(),
    }),
  ),
});
export type ExerciseKey = z.infer<typeof ExerciseKey>;

export interface KeyedQuestion {
  id: string;
  objective: string;
  stem: string;
  options: string[];
  right: number[];
  /** What is to be typed, where there are no options. */
  typed?: string;
  explanation: string;
  spare?: boolean;
}

/** A lesson with its answers. */
export interface LessonContent extends LessonText {
  /** Null unless tests check the exercise. */
  key: ExerciseKey | null;
  starter: SourceFile[];
  /** The files that differ from the starter, or the model answer. */
  solution: SourceFile[];
  stepKeys: StepKey[];
  quiz: KeyedQuestion[];
}

export interface Lesson extends LessonEntry, LessonContent {
  /** Those that its facts cite, and maybe more. */
  passages: Passage[];
}

/** Where a self-checked answer is written. */
export const ANSWER_FILE = "answer.md";

/** No tool can test it, so the learner goes through a checklist. */
export function isSelfChecked({ exercise }: Pick<LessonEntry, "exercise">): boolean {
  return exercise === "self-checked";
}

/** False for a lesson that is one text and one exercise. */
export function isInSteps({ steps }: Pick<LessonText, "steps">): boolean {
  return steps.some(({ title }) => title !== "");
}

/** The learner works in a shell, and has no files. */
export function isDoneByHand({ steps }: Pick<LessonText, "steps">): boolean {
  return steps.some(({ kind }) => kind === "do");
}

export function hasExercise(lesson: Pick<LessonEntry, "exercise">): boolean {
  return lesson.exercise === "verified" || lesson.exercise === "unverified" || isSelfChecked(lesson);
}

export function stepHeading({ id, title, minutes }: StepText): string {
  return `Step ${stepNumber(id)}: ${title} (${minutes} min)`;
}
