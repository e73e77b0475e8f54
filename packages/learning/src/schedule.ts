import { type Card, createEmptyCard, fsrs, Rating } from "ts-fsrs";
import type { Version } from "./lesson.ts";
import { answerTo, type Entry } from "./log.ts";
import { linesOf, type Trackable } from "./progress.ts";

export interface ScheduledQuestion {
  lesson: string;
  question: string;
  due: Date;
}

const DAY_MS = 86_400_000;
/** A question that is missed just before midnight does not come back minutes later. */
const LEAST_GAP_MS = 8 * 3_600_000;

const scheduler = fsrs({ enable_fuzz: false, enable_short_term: false });

/** The start of the learner's own day, `days` after `time`. */
function midnightAfter(time: Date, days: number, utcOffset: number | undefined): number {
  if (utcOffset === undefined) return new Date(time.getFullYear(), time.getMonth(), time.getDate() + days).getTime();
  const ahead = utcOffset * 60_000;
  return (Math.floor((time.getTime() + ahead) / DAY_MS) + days) * DAY_MS - ahead;
}

function dueOf(question: Version, lines: Entry[], utcOffset: number | undefined): Date | undefined {
  let card: Card | undefined;
  let due: Date | undefined;
  for (const line of lines) {
    const correct = answerTo(question, line)?.correct;
    const time = new Date(line.at);
    // Taking a quiz again, with its answers just seen, shows nothing about memory.
    if (correct === undefined || (correct && due && time < due)) continue;
    ({ card } = scheduler.next(card ?? createEmptyCard(time), time, correct ? Rating.Good : Rating.Again));
    due = new Date(Math.max(midnightAfter(time, correct ? card.scheduled_days : 1, utcOffset), line.at + LEAST_GAP_MS));
  }
  return due;
}

/**
 * When each question that was answered comes back, the soonest first. The log is all the state there is. `utcOffset` is
 * the minutes by which the learner's clock is ahead of UTC, where that clock is not this machine's.
 */
export function scheduleOf(lessons: Trackable[], log: Entry[], utcOffset?: number): ScheduledQuestion[] {
  return lessons
    .flatMap((lesson) => {
      const lines = linesOf(lesson, log);
      return lesson.versions.questions.flatMap((question) => {
        const due = dueOf(question, lines, utcOffset);
        return due ? { lesson: lesson.id, question: question.id, due } : [];
      });
    })
    .sort((a, b) => a.due.getTime() - b.due.getTime());
}

export function dueIn(schedule: ScheduledQuestion[], now = new Date()): ScheduledQuestion[] {
  return schedule.filter(({ due }) => due <= now);
}
