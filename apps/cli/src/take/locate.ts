import { existsSync } from "node:fs";
import { basename, join, relative, resolve, sep } from "node:path";
import { isStepId, UsageError } from "@coursewright/contracts";
import {
  type CourseFolder,
  type FolderLesson,
  findCourseRoot,
  openCourse,
  PATHS,
  readProgress,
} from "@coursewright/course/folder";
import {
  drillIn,
  type Entry,
  entryIn,
  firstUndone,
  hasExercise,
  type LessonProgress,
  progressIn,
  timelineOf,
} from "@coursewright/learning/model";
import { syncBriefly } from "../client/sync-briefly.ts";
import { loadBuilds } from "../local/builds.ts";
import { styled, typedPath, warn } from "../terminal/print.ts";

export interface Taking extends CourseFolder {
  log: Entry[];
}

export interface Place {
  course: Taking;
  lesson: FolderLesson;
  /** From 1. */
  number: number;
  /** What names it after a command, with a space before. Empty where a command would take it anyway. */
  arg: string;
  progress: LessonProgress;
}

/** The course that `start` is in. Outside any, the one that was built last. */
export async function locateCourse(start = "."): Promise<Taking> {
  const root = findCourseRoot(start) ?? (await latestCourse());
  const course = await openCourse(root);
  await syncBriefly(course);
  const { attempts, badLines } = await readProgress(root);
  if (badLines.length > 0)
    warn(
      `Cannot read line ${badLines.slice(0, 10).join(", ")} of ${PATHS.progress}. Mend it or delete it; the rest counts.`,
    );
  return { ...course, log: timelineOf(attempts) };
}

async function latestCourse(): Promise<string> {
  const root = (await loadBuilds()).map(({ out }) => out).find((out) => out && existsSync(join(out, PATHS.manifest)));
  if (!root) throw new UsageError("This folder is not in a course. Go into one, or build one with learn demo.");
  warn(`Using your latest course, in ${typedPath(root)}.`);
  return root;
}

/** Set for a `learn` that is typed in a lesson's shell. */
export const SHELL_OF: string | undefined = process.env.LEARN_SHELL_OF;

export function placeOf(course: Taking, lesson: FolderLesson): Place {
  const drill = drillIn(lesson.id);
  const number = course.lessons.findIndex(({ id }) => id === (drill?.lesson ?? lesson.id)) + 1;
  const isTakenAnyway = lesson.versions.steps.every(({ id }) => isStepId(id)) && usualLesson(course)?.id === lesson.id;
  return {
    course,
    lesson,
    number,
    arg: isTakenAnyway ? "" : ` ${drill ? lesson.id : number}`,
    progress: progressIn(lesson, course.log),
  };
}

function lessonAround({ root, lessons, log }: Taking, path: string): FolderLesson | undefined {
  const [top, inner = ""] = relative(root, resolve(path)).split(sep);
  const milestones = lessons.filter(({ project }) => project);
  if (top === PATHS.project) return milestones.find((each) => !progressIn(each, log).done) ?? milestones.at(-1);
  if (top === PATHS.drills) return entryIn(lessons, inner);
  return lessons.find(({ folder }) => `${resolve(path)}${sep}`.startsWith(`${folder}${sep}`));
}

/** The one whose shell or folder we are in, else the first that is not done, else the last. */
function usualLesson(course: Taking): FolderLesson | undefined {
  const { lessons, log } = course;
  return (
    entryIn(lessons, SHELL_OF ?? "") ??
    lessonAround(course, ".") ??
    firstUndone(lessons, log) ??
    lessons.findLast(({ state }) => state === "ready")
  );
}

export async function locateLesson(named: string | undefined): Promise<Place> {
  const course = await locateCourse(named !== undefined && existsSync(named) ? named : ".");
  const { lessons } = course;
  const lesson =
    named === undefined
      ? usualLesson(course)
      : (lessons.find(({ path }, index) => [basename(path), String(index + 1)].includes(named.toLowerCase())) ??
        entryIn(lessons, named.toLowerCase()) ??
        (existsSync(named) ? lessonAround(course, named) : undefined));
  if (!lesson)
    throw new UsageError(
      `There is no lesson ${named ?? "yet"}. Name one from 1 to ${lessons.length}; learn status lists them.`,
    );
  return requireWritten(placeOf(course, lesson));
}

export function requireWritten(place: Place): Place {
  if (place.lesson.state === "ready") return place;
  const state = place.lesson.state === "failed" ? "could not be written" : "is not written yet";
  throw new Error(
    `Lesson ${place.number} ${state}. learn resume shows the build, or goes on with it. If the course was shared with you, learn pull updates it.`,
  );
}

export async function locateExercise(named: string | undefined): Promise<Place> {
  const place = await locateLesson(named);
  if (hasExercise(place.lesson)) return place;
  const why = place.lesson.exercise === "withheld" ? "failed its checks and was withheld" : "does not exist";
  throw new UsageError(`The exercise of lesson ${place.number} ${why}. Go on with learn quiz.`);
}

export function showChanges({ number, progress }: Place): void {
  for (const change of progress.changes) warn(styled("yellow", `Lesson ${number}: ${change}`));
}

/** The same lesson, with what has been done since, and as a rebuild may have left it. */
export async function placeNow({ course: { root }, lesson }: Place): Promise<Place> {
  const course = { ...(await openCourse(root)), log: timelineOf((await readProgress(root)).attempts) };
  return placeOf(course, entryIn(course.lessons, lesson.id) ?? lesson);
}
