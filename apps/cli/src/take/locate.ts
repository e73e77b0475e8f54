import { existsSync } from "node:fs";
import { basename, join, resolve, sep } from "node:path";
import { UsageError } from "@coursewright/contracts";
import {
  type CourseFolder,
  type FolderLesson,
  findCourseRoot,
  openCourse,
  PATHS,
  readProgress,
} from "@coursewright/course/folder";
import {
  type Entry,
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

export function placeOf(course: Taking, lesson: FolderLesson): Place {
  return { course, lesson, number: course.lessons.indexOf(lesson) + 1, progress: progressIn(lesson, course.log) };
}

function lessonAround({ lessons }: Taking, path: string): FolderLesson | undefined {
  return lessons.find(({ folder }) => `${resolve(path)}${sep}`.startsWith(`${folder}${sep}`));
}

/** The lesson that is named, else the one whose folder we are in, else the first that is not done, else the last. */
export async function locateLesson(named: string | undefined): Promise<Place> {
  const course = await locateCourse(named !== undefined && existsSync(named) ? named : ".");
  const { lessons, log } = course;
  const lesson =
    named === undefined
      ? (lessonAround(course, ".") ?? firstUndone(lessons, log) ?? lessons.findLast(({ state }) => state === "ready"))
      : (lessons.find(({ id, path }, index) => [id, basename(path), String(index + 1)].includes(named.toLowerCase())) ??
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
