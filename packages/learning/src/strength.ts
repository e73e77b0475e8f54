import type { ObjectiveStrength } from "@coursewright/contracts";
import { drillId } from "./drill-id.ts";
import type { LessonEntry } from "./lesson.ts";
import type { Entry } from "./log.ts";
import { isPassed, linesOf, standingChecks } from "./progress.ts";
import { verdictOn } from "./question-groups.ts";
import { drillOwed } from "./schedule.ts";

/** What the latest attempts in one lesson say of an objective: true for each that went well. */
function evidenceIn(lesson: LessonEntry, objective: string, log: Entry[]): boolean[] {
  const steps = lesson.versions.steps
    .filter(({ objectives }) => objectives.includes(objective))
    .flatMap((step) => {
      if (isPassed(lesson, step, log)) return drillOwed(lesson, step, log) === undefined;
      if (isPassed({ ...lesson, id: drillId(lesson.id, step, 0) }, step, log)) return true;
      // The first check is often only a look at what is asked.
      return standingChecks(lesson, step, log).length > 1 ? false : [];
    });
  const questions = lesson.versions.questions.filter((question) => question.objective === objective);
  const answered = linesOf(lesson, log).flatMap((line) => verdictOn(questions, line) ?? []);
  return [...steps, ...answered.slice(-1)];
}

/** Each objective is new until it is tried, shaky while a latest try at it went badly, and otherwise solid. */
export function strengthsOf(lessons: LessonEntry[], log: Entry[]): ObjectiveStrength[] {
  const taught = lessons.flatMap((lesson) =>
    lesson.objectives.map(({ id, statement }) => ({ id, statement, lesson: lesson.id })),
  );
  return taught
    .filter(({ id }, index) => taught.findIndex((each) => each.id === id) === index)
    .map((objective) => {
      const evidence = lessons.flatMap((lesson) => evidenceIn(lesson, objective.id, log));
      return { ...objective, strength: evidence.length === 0 ? "new" : evidence.every(Boolean) ? "solid" : "shaky" };
    });
}
