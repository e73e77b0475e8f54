import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { UsageError } from "@coursewright/contracts";
import { z } from "zod";
import { FORMAT_VERSION, Manifest, type ManifestLesson, PATHS } from "./format.ts";
import { readJson } from "./read-json.ts";
import { damaged } from "./read-lesson.ts";

export interface FolderLesson extends ManifestLesson {
  /** Absolute. */
  folder: string;
}

export interface CourseFolder {
  root: string;
  manifest: Manifest;
  lessons: FolderLesson[];
}

/** The course that `start` is in, at any depth, also if its manifest is lost. */
export function findCourseRoot(start: string): string | undefined {
  for (let folder = resolve(start); ; folder = dirname(folder)) {
    const has = (path: string): boolean => existsSync(join(folder, path));
    if (has("SOURCES.md") && (has(PATHS.manifest) || has(PATHS.passages))) return folder;
    if (folder === dirname(folder)) return undefined;
  }
}

/** Returns the folder's format, if that can be read. */
export async function refuseNewerCourse(root: string): Promise<number | undefined> {
  const found = await readJson(join(root, PATHS.manifest), z.object({ formatVersion: z.int() })).catch(() => undefined);
  if (found && found.formatVersion > FORMAT_VERSION)
    throw new UsageError(`A newer Coursewright wrote ${root}. Update, then try again.`);
  return found?.formatVersion;
}

/** The id of the course that a folder holds, if its manifest says that much. */
export async function courseIdIn(root: string): Promise<string | undefined> {
  return (await readJson(join(root, PATHS.manifest), z.object({ id: z.string() })).catch(() => undefined))?.id;
}

export async function openCourse(root: string): Promise<CourseFolder> {
  if ((await refuseNewerCourse(root)) === 1) await (await import("./migrate-format-1.ts")).migrateFormat1(root);
  const manifest = await readJson(join(root, PATHS.manifest), Manifest).catch(damaged);
  const lessons = manifest.units
    .flatMap((unit) => unit.lessons)
    .map((lesson) => ({ ...lesson, folder: join(root, lesson.path) }));
  return { root, manifest, lessons };
}
