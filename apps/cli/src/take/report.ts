import { join } from "node:path";
import { CourseSummary, type CourseView, type LessonReport, oneLine } from "@coursewright/contracts";
import { PATHS, readTree } from "@coursewright/course/folder";
import { attend } from "../build/attend.ts";
import { spendOf } from "../build/progress.ts";
import { EXIT, type Exit } from "../exit.ts";
import { findBuild } from "../local/builds.ts";
import type { JsonFlag } from "../program/flags.ts";
import { confirm, hasTerminal } from "../terminal/ask-line.ts";
import { LEARN, narrator, printJson, styled } from "../terminal/print.ts";
import { haveWritten } from "./add.ts";
import { courseServer } from "./course-server.ts";
import { locateLesson, type Place } from "./locate.ts";
import { readWords } from "./read-words.ts";

async function treeOf({ lesson }: Place, part: string): Promise<string> {
  return JSON.stringify(await readTree(join(lesson.folder, part)).catch(() => []));
}

/** Sends a lesson back through review with the learner's complaint, and stays until its repair is in the folder. */
export async function report(words: string[], flags: JsonFlag & { lesson?: string }): Promise<Exit> {
  const text = readWords(words, "complaint", 'learn report "The example uses an option that it never explains"');
  const place = await locateLesson(flags.lesson);
  const { course, lesson, number } = place;
  const { gateway, view: before } = await courseServer(course);
  if (before.status === "paused" || before.status === "failed") {
    throw new Error(`The build is ${before.status}, so nothing can be repaired. Go on with learn resume first.`);
  }
  const oldStarter = await treeOf(place, PATHS.starter);
  const complaint: LessonReport = { lessonId: lesson.id, text };
  await gateway.post(`/courses/${before.id}/reports`, complaint, CourseSummary);
  const tell = narrator(flags);
  tell(`Lesson ${number} goes back through review with your report. Your work stays as it is.`);

  const stateIn = ({ lessons }: CourseView): CourseView["lessons"][number] | undefined =>
    lessons.find(({ id }) => id === lesson.id);
  const isSettled = (view: CourseView): boolean => ["ready", "failed"].includes(stateIn(view)?.state ?? "");
  async function conclude(view: CourseView): Promise<Exit> {
    const { problems = [], revision = null } = stateIn(view) ?? {};
    if (revision?.topic && !flags.json) {
      const [topic, isWanted] = [oneLine(revision.topic), hasTerminal()];
      tell(
        `Lesson ${number} stays as it is, since that asks for a new lesson: ${LEARN} add ${JSON.stringify(topic.replace(/[$`!\\]/g, ""))}`,
      );
      return isWanted && (await confirm("Add it now?")) ? haveWritten(course, { topic }, flags) : EXIT.done;
    }
    const repaired = revision?.outcome === "revised";
    const { status, reason } = view;
    if (flags.json) printJson({ lesson: lesson.id, repaired, revision, problems, status, reason });
    for (const problem of problems) tell(styled("yellow", oneLine(problem)));
    if (!isSettled(view)) {
      tell(`The repair has stopped: ${oneLine(view.reason ?? "")} ${LEARN} resume goes on with it.`);
      return view.status === "paused" ? EXIT.paused : EXIT.failed;
    }
    if (!repaired) {
      const why = revision?.reason ? ` ${oneLine(revision.reason)}` : "";
      tell(`Lesson ${number} could not be repaired, and stays as it was (the course: ${spendOf(view)}).${why}`);
      return EXIT.failed;
    }
    tell(
      styled("green", `Lesson ${number} is revised`),
      ` (the course: ${spendOf(view)}). Read it: ${LEARN} next ${number}`,
    );
    const starter = await treeOf(place, PATHS.starter);
    if (starter !== oldStarter && !lesson.project && starter !== (await treeOf(place, PATHS.exercise))) {
      tell(`Its exercise changed, and check uses the new tests. ${LEARN} reset ${number} gives you the new starter.`);
    }
    return EXIT.done;
  }
  const following = { yes: true, wait: true, afterEvent: before.lastEventId, errand: { isDone: isSettled, conclude } };
  return attend(gateway, await findBuild(course.root), { ...flags, ...following });
}
