import { oneLine } from "@coursewright/contracts";
import { readLessonText } from "@coursewright/course/folder";
import { drillIn, firstUndone, isInSteps } from "@coursewright/learning/model";
import { EXIT, type Exit } from "../exit.ts";
import type { JsonFlag } from "../program/flags.ts";
import { LEARN, printJson, say, sayLines, styled, typedPath } from "../terminal/print.ts";
import {
  locateCourse,
  locateLesson,
  type Place,
  placeOf,
  requireWritten,
  SHELL_OF,
  showChanges,
  type Taking,
} from "./locate.ts";
import { nextStep } from "./next-step.ts";
import { howTo, pageOf } from "./step-page.ts";

export function showFurther({ manifest: { further } }: Taking): void {
  if (further.length === 0) return;
  say(`Its docs have more on: ${oneLine(further.join("; "))}.`);
  say(`${LEARN} add "TOPIC" writes a lesson on one.`);
}

export async function next(named: string | undefined, flags: JsonFlag): Promise<Exit> {
  if (named !== undefined || SHELL_OF) return showStep(await locateLesson(named), flags);
  const course = await locateCourse();
  const lesson = firstUndone(course.lessons, course.log);
  if (lesson) return showStep(requireWritten(placeOf(course, lesson)), flags, true);
  if (flags.json) printJson({ lesson: null, further: course.manifest.further });
  else {
    say(`You have finished the course. ${LEARN} today keeps it fresh, and ${LEARN} next 1 shows a lesson again.`);
    showFurther(course);
  }
  return EXIT.done;
}

/** Someone who `isMovingOn` is not shown again the steps that they have passed. */
export async function showStep(place: Place, { json }: JsonFlag, isMovingOn = false): Promise<Exit> {
  const { course, lesson, number, progress } = place;
  if (drillIn(lesson.id)) {
    // This lays out the scratch copy.
    const [{ folderStore }, { workView }] = await Promise.all([
      import("@coursewright/course/store"),
      import("@coursewright/learning"),
    ]);
    await workView(folderStore(course), lesson.id);
  }
  const page = await pageOf(place);
  const { markdown, step, folder: exercise } = page;
  if (json) {
    const { id, title, folder } = lesson;
    printJson({
      lesson: id,
      number,
      title,
      folder,
      exercise,
      step: step?.id ?? null,
      markdown,
      changes: progress.changes,
    });
    return EXIT.done;
  }
  if (isMovingOn && progress.step === null && isInSteps(await readLessonText(lesson)))
    say(`Every step of lesson ${number} is passed.`);
  else
    sayLines([
      ...page.lines,
      ...(exercise && step?.kind !== "predict"
        ? [[`${lesson.project ? "Your project" : "Your exercise"}: ${typedPath(exercise)}`]]
        : []),
    ]);
  showChanges(place);
  say(styled("bold", step ? howTo(place, page) : nextStep(place, progress)));
  return EXIT.done;
}
