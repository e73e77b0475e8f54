import { join } from "node:path";
import { lessonPage, PATHS, readLessonText } from "@coursewright/course/folder";
import { firstUndone, hasExercise, isDoneByHand, isSelfChecked } from "@coursewright/learning/model";
import { EXIT, type Exit } from "../exit.ts";
import type { JsonFlag } from "../program/flags.ts";
import { LEARN, printJson, say, sayLines, styled, typedPath } from "../terminal/print.ts";
import { markdownLines } from "../terminal/show-markdown.ts";
import { locateCourse, locateLesson, type Place, placeOf, requireWritten, showChanges } from "./locate.ts";
import { nextStep } from "./next-step.ts";

async function upcoming(): Promise<Place | undefined> {
  const course = await locateCourse();
  const lesson = firstUndone(course.lessons, course.log);
  return lesson && requireWritten(placeOf(course, lesson));
}

export async function pageOf({ lesson }: Place): Promise<string> {
  return lessonPage(lesson, await readLessonText(lesson));
}

export async function next(named: string | undefined, { json }: JsonFlag): Promise<Exit> {
  const place = named === undefined ? await upcoming() : await locateLesson(named);
  if (!place) {
    if (json) printJson({ lesson: null });
    else say(`You have finished the course. ${LEARN} review keeps it fresh, and ${LEARN} next 1 shows a lesson again.`);
    return EXIT.done;
  }
  const { course, lesson, number, progress } = place;
  const { id, title, folder } = lesson;
  const markdown = await pageOf(place);
  const byHand = isDoneByHand(await readLessonText(lesson));
  const exercise = hasExercise(lesson) && !isSelfChecked(lesson) && !byHand ? join(folder, PATHS.exercise) : null;
  if (json) {
    printJson({ lesson: id, number, title, folder, exercise, markdown, changes: progress.changes });
    return EXIT.done;
  }
  sayLines([
    [styled("dim", `Lesson ${number} of ${course.lessons.length}`)],
    ...markdownLines(markdown),
    [],
    [`This page, with its links: ${typedPath(join(folder, "README.md"))}`],
    ...(exercise ? [[`Your exercise: ${typedPath(exercise)}`]] : []),
  ]);
  showChanges(place);
  say(
    styled("bold", byHand && !progress.exercisePassed ? `Next: ${LEARN} shell ${number}` : nextStep(number, progress)),
  );
  return EXIT.done;
}
