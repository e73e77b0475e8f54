import { z } from "zod";
import { RunResult, SourceFile } from "./exercise.ts";
import { CourseSummary } from "./gateway.ts";
import { Passage } from "./passage.ts";
import { LessonId, TakenId } from "./plan.ts";
import { STEP_KINDS } from "./step.ts";

/** What `GET /v1/shelf` gives. */
export const Shelf = z.object({
  courses: z.array(
    CourseSummary.extend({ title: z.string().nullable(), lessons: z.int(), done: z.int(), failed: z.int() }),
  ),
  next: z.string().nullable(),
});
export type Shelf = z.infer<typeof Shelf>;

export const LessonStanding = z.object({
  id: LessonId,
  /** False until the lesson is written. */
  open: z.boolean(),
  /** Null when the lesson has no such part. */
  exercisePassed: z.boolean().nullable(),
  quizPassed: z.boolean().nullable(),
  done: z.boolean(),
  testedOut: z.boolean(),
  skipped: z.boolean(),
  questions: z.array(z.string()),
  /** What a rebuild has changed since the learner worked on it, in sentences. */
  changes: z.array(z.string()),
});
export type LessonStanding = z.infer<typeof LessonStanding>;

export const LessonList = z.object({
  lessons: z.array(LessonStanding),
  /** The first lesson that is not done. */
  current: z.string().nullable(),
  /** The questions to review now, the longest overdue first. */
  due: z.array(z.object({ lesson: z.string(), question: z.string() })),
  /** The steps to do again now. Each `drill` is taken as a lesson is. */
  redo: z.array(z.object({ lesson: z.string(), drill: z.string(), step: z.int() })),
  nextReview: z.string().nullable(),
  /** Changes with each attempt, wherever it was made, and with each rebuilt exercise. */
  stamp: z.string(),
});
export type LessonList = z.infer<typeof LessonList>;

/** What `GET /v1/courses/{id}/lessons` gives. */
export const CourseLessons = LessonList.extend({
  /** Where a laptop's user has their files. */
  folder: z.string().nullable(),
  /** False for a folder that was copied from elsewhere, which can be taken but not rebuilt. */
  builtHere: z.boolean(),
  /** Topics of the docs that the course leaves out. */
  further: z.array(z.string()),
});
export type CourseLessons = z.infer<typeof CourseLessons>;

const ShownFile = z.object({ path: z.string(), content: z.string() });

export const WORK_LIMITS = { files: 50, fileChars: 100_000 } as const;

/** The learner's files as they stand, then the tests. */
export const WorkView = z.object({
  files: z.array(
    ShownFile.extend({
      editable: z.boolean(),
      /** The starter does not have it. */
      added: z.boolean(),
      digest: z.string(),
    }),
  ),
});
export type WorkView = z.infer<typeof WorkView>;

/** Null `content` removes the file. `base` is the digest that the writer last saw, or null for a file that is new. */
export const FileChange = z.strictObject({
  path: SourceFile.shape.path,
  content: z.string().max(WORK_LIMITS.fileChars).nullable(),
  base: z.string().max(64).nullable(),
  /** Saves whatever the file now holds. */
  overwrite: z.boolean().default(false),
});
export type FileChange = z.infer<typeof FileChange>;

export const SavedWork = WorkView.extend({ saved: z.boolean() });

/** Why a version was kept: it was checked, typed, replaced, refused as a conflict, or set aside by a start over. */
export const WorkReason = z.enum(["check", "typed", "replaced", "conflict", "reset"]);
export type WorkReason = z.infer<typeof WorkReason>;

export function describeVersion({ why, passed }: { why: WorkReason; passed: boolean | null }): string {
  return {
    check: passed === null ? "Sent to be checked" : passed ? "Passed its check" : "Did not pass its check",
    typed: "Typed in the browser",
    replaced: "Before it was replaced",
    conflict: "Edited in two places at once",
    reset: "Before starting over",
  }[why];
}

export const EarlierWork = z.object({
  versions: z.array(
    z.object({
      id: z.string(),
      at: z.string(),
      why: WorkReason,
      passed: z.boolean().nullable(),
      files: z.array(ShownFile),
    }),
  ),
});

/** A run, as a learner is told of it. Its result is the part that `step` is judged by. */
export const RunReport = z.object({
  step: z.string(),
  /** That step and the later ones that pass. Empty if it fails. */
  passedSteps: z.array(z.string()),
  /** What goes wrong, if the failure is that of a wrong answer which the teacher foresaw. */
  mistake: z.string().nullable(),
  result: RunResult,
  printed: z.string(),
  verdict: z.string(),
  /** The diagnostics that are about a test. They are harder to act on than the others or a failure, and so come last. */
  aboutTests: z.array(z.string()),
  /** Tests that fail in the same words, for the same gap, are one. `reason` is the message in a line. */
  failures: z.array(
    z.object({ gaps: z.array(z.string()), tests: z.array(z.string()), message: z.string(), reason: z.string() }),
  ),
  /** The lines of a passing answer that use `any`, where the solution does not. */
  untyped: z.array(z.string()),
});
export type RunReport = z.infer<typeof RunReport>;

export const Prediction = z.object({ step: z.string(), passed: z.boolean(), mistake: z.string().nullable() });
export type Prediction = z.infer<typeof Prediction>;

/** What is left of testing out of a lesson. `helped`: its step took a hint or the solution, so it no longer can be. */
export const TestOut = z.object({
  next: z.enum(["step", "quiz", "done", "helped", "untestable"]),
  drill: z.string().nullable(),
});
export type TestOut = z.infer<typeof TestOut>;

export const ExerciseView = z.object({
  /** One with no title is all the exercise of a lesson that is one text. */
  steps: z.array(
    z.object({
      id: z.string(),
      kind: z.enum(STEP_KINDS),
      title: z.string(),
      minutes: z.int(),
      text: z.string(),
      passed: z.boolean(),
      file: z.string().nullable(),
    }),
  ),
  /** The one that the learner is on, or else the last. The task and the hints are its. */
  step: z.string(),
  /** It is done in the learner's own project. */
  isMilestone: z.boolean(),
  /** They have failed at this step again and again, so practice is worth offering. */
  isStuck: z.boolean(),
  /** Markdown. */
  task: z.string(),
  /** No tool can check it: the learner compares their answer with a model answer. */
  selfChecked: z.boolean(),
  /** It is done in a shell, and judged by the state that is left there. */
  byHand: z.boolean().default(false),
  starter: z.array(ShownFile.extend({ editable: z.boolean() })),
  /** The editable files of the latest attempt. Null before the first. */
  submitted: z.array(ShownFile).nullable(),
  lastRun: RunReport.nullable(),
  /** `tests` are those that fail while this gap alone is open. */
  gaps: z.array(z.object({ name: z.string(), tests: z.array(z.string()) })),
  /** Only those that were asked for. */
  hints: z.array(z.string()),
  hintCount: z.int(),
  /** Whether the solution may be asked for. */
  attempted: z.boolean(),
});
export type ExerciseView = z.infer<typeof ExerciseView>;

export const QuestionView = z.object({
  id: z.string(),
  stem: z.string(),
  options: z.array(z.string()),
  /** How many of the options are right. With none, the answer is typed. */
  choose: z.int(),
  /** Names this wording and this order, which holds until the question is answered. */
  shown: z.string(),
});
export type QuestionView = z.infer<typeof QuestionView>;

/** A lesson without its answers. */
export const LessonView = z.object({
  id: TakenId,
  testOut: TestOut,
  title: z.string(),
  /** Markdown. A link whose text is `[1]` cites the first of `facts`. */
  reading: z.string(),
  facts: z.array(z.object({ text: z.string(), passages: z.array(Passage) })),
  exercise: ExerciseView.nullable(),
  quiz: z.array(QuestionView),
  passMark: z.int(),
});
export type LessonView = z.infer<typeof LessonView>;

/** The body of `POST /v1/courses/{id}/attempts`. With no `files` it runs the saved ones; otherwise the rest are the starter's. */
export const AttemptRequest = z.strictObject({
  lessonId: TakenId,
  files: z.array(SourceFile).min(1).max(20).optional(),
});
export type AttemptRequest = z.infer<typeof AttemptRequest>;

/** What `GET /v1/courses/{id}/attempts/{attempt}` gives. */
export const AttemptState = z.discriminatedUnion("status", [
  z.object({ status: z.literal("pending") }),
  z.object({ status: z.literal("ran"), result: RunResult, printed: z.string() }),
  z.object({ status: z.literal("not-run"), reason: z.string() }),
]);
export type AttemptState = z.infer<typeof AttemptState>;

export const TerminalSize = z.strictObject({ rows: z.int().min(1).max(1000), columns: z.int().min(1).max(1000) });

/** The `data` of each event from a shell: its id, a line of ours, what its terminal shows in base64, or its end. */
export const ShellEvent = z.object({
  id: z.uuid().optional(),
  note: z.string().optional(),
  output: z.string().optional(),
  ended: z.string().optional(),
});
export type ShellEvent = z.infer<typeof ShellEvent>;

export const ShellInput = z.strictObject({ keys: z.string().max(100_000).optional(), size: TerminalSize.optional() });

export const HintList = z.object({ hints: z.array(z.string()) });
/** `gap` is what fills the gap of the step that was asked about. */
export const Solution = z.object({ files: z.array(ShownFile), gap: ShownFile.optional() });
export type Solution = z.infer<typeof Solution>;

/** A `quiz` answers every question of a lesson, and a `review` any that were answered before. Options count from 0. */
export const QuizAnswers = z.strictObject({
  kind: z.enum(["quiz", "review"]).default("quiz"),
  answers: z
    .array(
      z.strictObject({
        question: z.string().max(200),
        choice: z.array(z.int().min(0)).max(10).optional(),
        /** For a question with no options. */
        text: z.string().max(500).optional(),
        /** As in the question's view. If given, an answer to another order is refused. */
        shown: z.string().max(64).optional(),
      }),
    )
    .min(1)
    .max(50),
});
export type QuizAnswers = z.infer<typeof QuizAnswers>;

export const Mark = z.object({
  question: z.string(),
  correct: z.boolean(),
  right: z.array(z.int()),
  /** The answer to a question with no options. */
  typed: z.string().nullable(),
  explanation: z.string(),
});
export type Mark = z.infer<typeof Mark>;

export const Grade = z.object({ passed: z.boolean(), score: z.int(), needed: z.int(), marks: z.array(Mark) });
export type Grade = z.infer<typeof Grade>;
