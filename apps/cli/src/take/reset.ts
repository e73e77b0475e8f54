import { folderStore } from "@coursewright/course/store";
import { startOver } from "@coursewright/learning";
import { syncBriefly } from "../client/sync-briefly.ts";
import { EXIT, type Exit } from "../exit.ts";
import type { JsonFlag } from "../program/flags.ts";
import { printJson, say, typedPath } from "../terminal/print.ts";
import { clearLessonShell } from "./lesson-shell.ts";
import { locateExercise } from "./locate.ts";

export async function reset(named: string | undefined, { json }: JsonFlag): Promise<Exit> {
  const { course, lesson, number, progress } = await locateExercise(named);
  const state = await clearLessonShell(course, lesson.id);
  const copy = (await startOver(folderStore(course), lesson.id)) ?? state;
  await syncBriefly(course, { withFiles: true });
  if (json) printJson({ lesson: lesson.id, copy });
  else {
    say(`The exercise of lesson ${number} is as it started.${copy ? ` Your work is kept in ${typedPath(copy)}` : ""}`);
    if (lesson.project && lesson.project !== lesson.id)
      say("Your project now holds the reference for the earlier milestones.");
    if (progress.exercisePassed) say("It counts as to do until you pass it again.");
  }
  return EXIT.done;
}
