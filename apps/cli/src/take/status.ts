import { countOf, oneLine } from "@coursewright/contracts";
import type { FolderLesson } from "@coursewright/course/folder";
import { dueIn, firstUndone, isSelfChecked, progressIn, scheduleOf } from "@coursewright/learning";
import { EXIT, type Exit } from "../exit.ts";
import type { JsonFlag } from "../program/flags.ts";
import { columns, LEARN, printJson, say, styled } from "../terminal/print.ts";
import { screenWidth, widthOf } from "../terminal/wrap.ts";
import { locateCourse, placeOf, showChanges } from "./locate.ts";

function part(name: string, passed: boolean | null): string {
  return passed === null ? `no ${name}` : `${name} ${passed ? "passed" : "to do"}`;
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
  if (json) {
    printJson({ id, title, folder: course.root, done, current, due, lessons });
    return EXIT.done;
  }
  say(styled("bold", oneLine(title)));
  const rows = lessons.map((lesson, index) => [
    lesson.done ? "✓" : lesson.id === current ? "→" : "",
    `${index + 1}. ${lesson.title}`,
    UNWRITTEN[lesson.state] ??
      `${part(isSelfChecked(lesson) ? "self-check" : "exercise", lesson.exercisePassed)}, ${part("quiz", lesson.quizPassed)}`,
  ]);
  const table = columns(rows);
  if (table.every((line) => widthOf(line) <= screenWidth())) for (const line of table) say(line);
  else
    for (const [mark, name = "", parts = ""] of rows)
      say(`${mark || " "} ${oneLine(name)}\n`, styled("dim", `     ${parts}`));
  for (const lesson of course.lessons) showChanges(placeOf(course, lesson));
  say(`${done} of ${lessons.length} done.${current ? ` Next: ${LEARN} next` : ""}`);
  if (due > 0) say(`Due for review: ${countOf(due, "question")}. Type: ${LEARN} review`);
  return EXIT.done;
}
