import { z } from "zod";
import type { Version } from "./lesson.ts";

/** A line of the progress log. Kinds and fields that this version does not know are kept, and ignored. */
export const Attempt = z.looseObject({
  id: z.string(),
  learner: z.string(),
  time: z.string(),
  lesson: z.string(),
  kind: z.string(),
  passed: z.boolean().optional(),
});
export type Attempt = z.infer<typeof Attempt>;

export interface Answer {
  question: string;
  correct: boolean;
  digest?: unknown;
}

/** A line, with a time that can be believed. */
export type Entry = Attempt & { at: number };

const EARLIEST = Date.UTC(2000, 0);
const CLOCK_SKEW_MS = 86_400_000;

/**
 * The log, oldest first. A line's time is its writer's word: one that is no date, or lies in the future or the last
 * century, is taken to have followed the line that was stored before it.
 */
export function timelineOf(stored: Attempt[], now = new Date()): Entry[] {
  const times = stored.map(({ time }) => Date.parse(time));
  const isSound = (time: number): boolean => time >= EARLIEST && time <= now.getTime() + CLOCK_SKEW_MS;
  let at = times.find(isSound) ?? now.getTime();
  return stored
    .map((line, index) => {
      const time = times[index] ?? Number.NaN;
      if (isSound(time)) at = time;
      return { ...line, at };
    })
    .sort((a, b) => a.at - b.at);
}

/** A line that names no digest answered whatever the lesson held at its time. */
export function isAbout(version: Pick<Version, "digest" | "since">, digest: unknown, at: number): boolean {
  return digest === undefined ? version.since === null || at >= Date.parse(version.since) : digest === version.digest;
}

export function answersIn({ kind, answers }: Attempt): Answer[] {
  if (!["quiz", "review", "exam"].includes(kind) || !Array.isArray(answers)) return [];
  return answers.filter((answer) => typeof answer?.question === "string" && typeof answer.correct === "boolean");
}

/** What a line of this question's lesson answered to it, as it is now worded. */
export function answerTo(question: Version, line: Entry): Answer | undefined {
  return answersIn(line).find(
    (answer) =>
      (answer.digest !== undefined || answer.question === question.id) && isAbout(question, answer.digest, line.at),
  );
}
