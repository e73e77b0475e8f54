import { join } from "node:path";
import { UsageError } from "@coursewright/contracts";
import { z } from "zod";
import { FORMAT_VERSION, type LessonEntry, Manifest, PATHS } from "./format.ts";
import { readJson } from "./read-json.ts";

export { findCourseRoot } from "./open-course-root.ts";

export interface FolderLesson extends LessonEntry {
  /** Absolute. */
  folder: string;
}

export interface CourseFolder {
  root: string;
  manifest: Manifest;
  lessons: FolderLesson[];
}

export async function refuseNewerCourse(root: string): Promise<void> {
  const found = await readJson(join(root, PATHS.manifest), z.object({ formatVersion: z.int() })).catch(() => undefined);
  if (found && found.formatVersion > FORMAT_VERSION)
    throw new UsageError(`A newer Coursewright wrote ${root}. Update, then try again.`);
}

export async function openCourse(root: string): Promise<CourseFolder> {
  await refuseNewerCourse(root);
  const manifest = await readJson(join(root, PATHS.manifest), Manifest);
  const lessons = manifest.units
    .flatMap((unit) => unit.lessons)
    .map((lesson) => ({ ...lesson, folder: join(root, lesson.path) }));
  return { root, manifest, lessons };
}
