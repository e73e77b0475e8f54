import { type Card, createEmptyCard, fsrs, Rating } from "ts-fsrs";
import { drillId, isDrillable } from "./drill-id.ts";
import type { QuestionVersion, StepVersion } from "./lesson.ts";
import { type Entry, isAbout } from "./log.ts";
import { linesOf, type Trackable, wasHelped } from "./progress.ts";
import { groupsOf, inTurn, verdictOn } from "./question-groups.ts";

export interface ScheduledQuestion {
  lesson: string;
  question: string;
  due: Date;
}

/** A step that is to be done again. */
export interface ScheduledDrill {
  lesson: string;
  drill: string;
  step: StepVersion;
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

function dueOf(group: QuestionVersion[], lines: Entry[], utcOffset: number | undefined): Date | undefined {
  let card: Card | undefined;
  let due: Date | undefined;
  for (const line of lines) {
    const correct = verdictOn(group, line);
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
      return groupsOf(lesson).flatMap((group) => {
        const [due, [question]] = [dueOf(group, lines, utcOffset), inTurn(group, lines)];
        return due && question ? { lesson: lesson.id, question: question.id, due } : [];
      });
    })
    .sort((a, b) => a.due.getTime() - b.due.getTime());
}

/** The drill that a step is owed, if its last pass took help. Each one that takes help again brings another. */
export function drillOwed(
  lesson: Trackable,
  step: StepVersion,
  log: Entry[],
): { drill: string; since: number } | undefined {
  let owed: { drill: string; since: number } | undefined;
  for (let round = 1; isDrillable(step); round++) {
    const tried = { ...lesson, id: owed?.drill ?? lesson.id };
    const pass = linesOf(tried, log, "check").find(({ passed, digest, at }) => passed && isAbout(step, digest, at));
    if (!pass) return owed;
    if (!wasHelped(tried, step, log)) return undefined;
    owed = { drill: drillId(lesson.id, step, round), since: pass.at };
  }
  return undefined;
}

/** A step that took hints or the solution comes back the next day, until it is passed without. */
export function drillsOf(
  lessons: (Trackable & { exercise?: string })[],
  log: Entry[],
  utcOffset?: number,
): ScheduledDrill[] {
  return lessons
    .filter(({ exercise }) => exercise !== "self-checked")
    .flatMap((lesson) =>
      lesson.versions.steps.flatMap((step) => {
        const owed = drillOwed(lesson, step, log);
        if (!owed) return [];
        const due = new Date(Math.max(midnightAfter(new Date(owed.since), 1, utcOffset), owed.since + LEAST_GAP_MS));
        return { lesson: lesson.id, drill: owed.drill, step, due };
      }),
    )
    .sort((a, b) => a.due.getTime() - b.due.getTime());
}

export function dueIn<Item extends { due: Date }>(schedule: Item[], now = new Date()): Item[] {
  return schedule.filter(({ due }) => due <= now);
}
