import { z } from "zod";
import { SourceFile } from "./exercise.ts";
import { LIMITS } from "./limits.ts";
import { Passage } from "./passage.ts";
import { LessonId } from "./plan.ts";

const said = z.string().trim().min(1, "must say something").max(LIMITS.answerChars);

/** The body of `POST /v1/courses/{id}/tutor`. */
export const TutorQuestion = z.strictObject({
  question: said,
  lessonId: LessonId,
  /** The learner's files as they stand, and what their last check said. */
  attempt: z
    .strictObject({
      files: z.array(SourceFile).max(8),
      failures: z.array(z.string().max(1000)).max(20),
      /** The gaps that they have passed, whose code is no secret from them any more. */
      passed: z.array(z.string().max(40)).max(20).optional(),
    })
    .optional(),
});
export type TutorQuestion = z.infer<typeof TutorQuestion>;

const Answered = z.object({
  status: z.literal("answered"),
  /** Markdown with no link and no HTML. `[1]` cites the first of `passages`. */
  answer: z.string(),
  /** False when the course's sources do not hold the answer. */
  inSources: z.boolean(),
  passages: z.array(Passage),
});

/** No model could answer, so `passages` are the best matches for the question. */
const Unanswered = z.object({ status: z.literal("unanswered"), reason: z.string(), passages: z.array(Passage) });

export const TutorAnswer = z.discriminatedUnion("status", [Answered, Unanswered]);
export type TutorAnswer = z.infer<typeof TutorAnswer>;

/** What `GET /v1/courses/{id}/tutor/{question}` gives. */
export const TutorState = z.discriminatedUnion("status", [
  z.object({ status: z.literal("pending") }),
  Answered,
  Unanswered,
]);
export type TutorState = z.infer<typeof TutorState>;

/** The body of `POST /v1/courses/{id}/reports`. */
export const LessonReport = z.strictObject({ lessonId: LessonId, text: said });
export type LessonReport = z.infer<typeof LessonReport>;

/** The step key of an answer. The meter reads the question's id back from it, to learn who pays. */
export function tutorStep(lessonId: string, question: string): string {
  return `tutor/${lessonId}/${question}`;
}

export function questionOfStep(step: string): string | undefined {
  return /^tutor\/[^/]+\/([0-9a-f-]{36})(\/|$)/.exec(step)?.[1];
}
