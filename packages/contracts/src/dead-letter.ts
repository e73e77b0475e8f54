import { z } from "zod";

/** A job that was given up on, or a message that could not be read. */
export const DeadLetter = z.object({
  id: z.int(),
  service: z.string(),
  at: z.iso.datetime(),
  reason: z.string(),
  /** These five are null for a message that could not be read. */
  event: z.string().nullable(),
  eventId: z.uuid().nullable(),
  lessonId: z.string().nullable(),
  owner: z.string().nullable(),
  courseId: z.uuid().nullable(),
  /** How such a message begins. */
  excerpt: z.string().nullable(),
});
export type DeadLetter = z.infer<typeof DeadLetter>;

/** `next` is the `after` of the next page, if there is one. */
export const DeadLetterPage = z.object({ deadLetters: z.array(DeadLetter), next: z.string().nullable() });
export type DeadLetterPage = z.infer<typeof DeadLetterPage>;
