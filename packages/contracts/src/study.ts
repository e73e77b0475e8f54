// What a learner does across lessons: the day's plan, a mock exam, and lessons that are written for them.
import { z } from "zod";
import { Mark, QuestionView, QuizAnswers } from "./learning.ts";
import { LIMITS } from "./limits.ts";
import { Failure, LessonId, Level, PRACTICE_LIMITS } from "./plan.ts";

export const TODAY_MINUTES = { usual: 10, most: 600 } as const;
export const EXAM_QUESTIONS = { usual: 20, most: 100 } as const;

export const TodayItem = z.object({
  /** A question that is due, a step to do again, a new step, or a lesson's quiz. */
  kind: z.enum(["review", "redo", "step", "quiz"]),
  course: z.string(),
  lesson: z.string(),
  minutes: z.int(),
  number: z.int(),
  title: z.string(),
  step: z.int().optional(),
  question: z.string().optional(),
  drill: z.string().optional(),
});
export type TodayItem = z.infer<typeof TodayItem>;

export const ObjectiveStrength = z.object({
  id: z.string(),
  statement: z.string(),
  /** The first that teaches it. */
  lesson: z.string(),
  strength: z.enum(["new", "shaky", "solid"]),
});
export type ObjectiveStrength = z.infer<typeof ObjectiveStrength>;

export const Today = z.object({
  minutes: z.int(),
  items: z.array(TodayItem),
  /** The first thing that did not fit. */
  next: TodayItem.nullable(),
  courses: z.array(z.object({ id: z.string(), title: z.string(), objectives: z.array(ObjectiveStrength) })),
});
export type Today = z.infer<typeof Today>;

export const ExamPaper = z.object({
  id: z.string(),
  minutes: z.int(),
  endsAt: z.string(),
  questions: z.array(QuestionView),
});
export type ExamPaper = z.infer<typeof ExamPaper>;

export const ExamAnswers = z.strictObject({
  answers: z.array(QuizAnswers.shape.answers.element).max(EXAM_QUESTIONS.most),
});
export type ExamAnswers = z.infer<typeof ExamAnswers>;

export const ExamResult = z.object({
  score: z.int(),
  of: z.int(),
  late: z.boolean(),
  /** The weakest first. `practise` is the lesson in which most was missed. */
  parts: z.array(z.object({ title: z.string(), score: z.int(), of: z.int(), practise: z.string().nullable() })),
  marks: z.array(Mark),
});
export type ExamResult = z.infer<typeof ExamResult>;

/** The body of `POST /v1/courses/{id}/additions`. */
export const AdditionRequest = z.union([
  z.strictObject({ topic: z.string().trim().min(1, "must say what to add").max(LIMITS.requestChars) }),
  z.strictObject({
    practise: LessonId,
    level: Level.default("same"),
    /** Left out, they are taken from the attempts that the server has. */
    failures: z.array(Failure).max(PRACTICE_LIMITS.failures).optional(),
  }),
]);
export type AdditionRequest = z.infer<typeof AdditionRequest>;

export const AdditionState = z.discriminatedUnion("status", [
  z.object({ status: z.literal("pending"), doing: z.string() }),
  z.object({ status: z.literal("ready"), lessonId: z.string(), title: z.string() }),
  z.object({ status: z.literal("not-added"), reason: z.string() }),
]);
export type AdditionState = z.infer<typeof AdditionState>;
