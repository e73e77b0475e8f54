import { countOf, oneLine } from "@coursewright/contracts";
import type { FolderLesson } from "@coursewright/course/folder";
import {
  drillsOf,
  dueIn,
  firstUndone,
  isSelfChecked,
  type LessonProgress,
  progressIn,
  scheduleOf,
} from "@coursewright/learning";
import { EXIT, type Exit } from "../exit.ts";
import type { JsonFlag } from "../program/flags.ts";
import { columns, LEARN, printJson, say, styled } from "../terminal/print.ts";
import { screenWidth, widthOf } from "../terminal/wrap.ts";
import { locateCourse, placeOf, showChanges } from "./locate.ts";
import { showFurther } from "./next.ts";

function part(name: string, passed: boolean | null): string {
  return passed === null ? `no ${name}` : `${name} ${passed ? "passed" : "to do"}`;
}

function partsOf(lesson: Pick<FolderLesson, "exercise"> & LessonProgress, steps: number): string {
  if (lesson.skipped || lesson.testedOut) return lesson.skipped ? "skipped" : "tested out";
  const work =
    steps > 1
      ? `${lesson.stepsPassed.length} of ${steps} steps`
      : part(isSelfChecked(lesson) ? "self-check" : "exercise", lesson.exercisePassed);
  return `${work}, ${part("quiz", lesson.quizPassed)}`;
}

const UNWRITTEN: Partial<Record<FolderLesson["state"], string>> = {
  pending: "not written yet",
  failed: "could not be written",
};

export async function status({ json }: JsonFlag): Promise<Exit> {
  const course = await locateCourse();
  const current = firstUndone(course.lessons, course.log)?.id ?? null;
  const lessons = course.lessons.map((lesson) => {
    const { id, title, state, exercise } = lesson;
    return { id, title, state, exercise, ...progressIn(lesson, course.log) };
  });
  const done = lessons.filter((lesson) => lesson.done).length;
  const { id, title } = course.manifest;
  const due = dueIn(scheduleOf(course.lessons, course.log)).length;
  const redo = dueIn(drillsOf(course.lessons, course.log)).length;
  if (json) {
    printJson({ id, title, folder: course.root, done, current, due, redo, lessons });
    return EXIT.done;
  }
  say(styled("bold", oneLine(title)));
  const rows = lessons.map((lesson, index) => [
    lesson.done ? "✓" : lesson.skipped ? "–" : lesson.id === current ? "→" : "",
    `${index + 1}. ${lesson.title}`,
    UNWRITTEN[lesson.state] ?? partsOf(lesson, course.lessons[index]?.versions.steps.length ?? 0),
  ]);
  const table = columns(rows);
  if (table.every((line) => widthOf(line) <= screenWidth())) for (const line of table) say(line);
  else
    for (const [mark, name = "", parts = ""] of rows)
      say(`${mark || " "} ${oneLine(name)}\n`, styled("dim", `     ${parts}`));
  for (const lesson of course.lessons) showChanges(placeOf(course, lesson));
  say(`${done} of ${lessons.length} done.${current ? ` Next: ${LEARN} next` : ""}`);
  const owed = [due > 0 && countOf(due, "question"), redo > 0 && countOf(redo, "step")].filter(Boolean);
  if (owed.length > 0) say(`Due for review: ${owed.join(" and ")}. Type: ${LEARN} review`);
  if (current === null) showFurther(course);
  return EXIT.done;
}
