import { stepNumber, type Today, type TodayItem } from "@coursewright/contracts";
import type { LessonEntry } from "./lesson.ts";
import type { Entry } from "./log.ts";
import { progressIn } from "./progress.ts";
import { drillsOf, dueIn, scheduleOf } from "./schedule.ts";
import { strengthsOf } from "./strength.ts";

export interface Studied {
  id: string;
  title: string;
  lessons: LessonEntry[];
  log: Entry[];
}

const MINUTES_A_QUESTION = 1;

function itemIn(
  { id: course, lessons }: Studied,
  lesson: string,
): Pick<TodayItem, "course" | "lesson" | "number" | "title"> {
  const index = lessons.findIndex(({ id }) => id === lesson);
  return { course, lesson, number: index + 1, title: lessons[index]?.title ?? "" };
}

/** Those on shaky objectives first, and among them the longest overdue. */
function dueItems(course: Studied, now: Date, utcOffset: number | undefined): { item: TodayItem; rank: number }[] {
  const { lessons, log } = course;
  const shaky = strengthsOf(lessons, log).flatMap(({ id, strength }) => (strength === "shaky" ? id : []));
  const questions = dueIn(scheduleOf(lessons, log, utcOffset), now).map(({ lesson, question, due }) => {
    const { objective = "" } =
      lessons.find(({ id }) => id === lesson)?.versions.questions.find(({ id }) => id === question) ?? {};
    const item: TodayItem = { ...itemIn(course, lesson), kind: "review", minutes: MINUTES_A_QUESTION, question };
    return { item, rank: due.getTime() - (shaky.includes(objective) ? now.getTime() : 0) };
  });
  const drills = dueIn(drillsOf(lessons, log, utcOffset), now).map(({ lesson, drill, step, due }) => {
    const item: TodayItem = {
      ...itemIn(course, lesson),
      kind: "redo",
      minutes: step.minutes,
      step: stepNumber(step.id),
      drill,
    };
    return { item, rank: due.getTime() - now.getTime() };
  });
  return [...questions, ...drills];
}

/** All that is still to do, in order, up to the first lesson that is not written. */
function newItems(course: Studied): TodayItem[] {
  const pending = course.lessons.findIndex(({ state }) => state === "pending");
  return course.lessons.slice(0, pending < 0 ? undefined : pending).flatMap((lesson) => {
    const { done, skipped, stepsPassed, quizPassed } = progressIn(lesson, course.log);
    if (done || skipped) return [];
    const steps = lesson.versions.steps
      .filter(({ id }) => !stepsPassed.includes(id))
      .map(
        ({ id, minutes }): TodayItem => ({ ...itemIn(course, lesson.id), kind: "step", minutes, step: stepNumber(id) }),
      );
    const quiz: TodayItem = {
      ...itemIn(course, lesson.id),
      kind: "quiz",
      minutes: lesson.questions * MINUTES_A_QUESTION,
    };
    return quizPassed === false ? [...steps, quiz] : steps;
  });
}

/** Fills the minutes with what is due, and then with the next steps of the course that was worked on last. */
export function planToday(
  courses: Studied[],
  minutes: number,
  { now = new Date(), utcOffset }: { now?: Date; utcOffset?: number | undefined } = {},
): Today {
  const recentFirst = courses.toSorted((a, b) => (b.log.at(-1)?.at ?? 0) - (a.log.at(-1)?.at ?? 0));
  const items: TodayItem[] = [];
  const leftOver: TodayItem[] = [];
  let left = minutes;
  function take(item: TodayItem): boolean {
    const fits = item.minutes <= left;
    if (fits) left -= item.minutes;
    (fits ? items : leftOver).push(item);
    return fits;
  }
  const due = recentFirst.flatMap((course) => dueItems(course, now, utcOffset)).sort((a, b) => a.rank - b.rank);
  for (const { item } of due) take(item);
  for (const course of recentFirst) newItems(course).every(take);
  return {
    minutes,
    items,
    next: leftOver[0] ?? null,
    courses: recentFirst.map(({ id, title, lessons, log }) => ({ id, title, objectives: strengthsOf(lessons, log) })),
  };
}
