import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { SourceFile } from "@coursewright/contracts";
import { PATHS } from "./format.ts";
import { refuseNewerCourse } from "./open-course.ts";
import { readTree } from "./read-tree.ts";

/** A course's files, by their posix paths within its folder. */
export type CourseFiles = Map<string, string>;

const IN_EXERCISE = /^(units\/[^/]+\/[^/]+\/exercise)\/(.+)$/;

/**
 * Brings a folder up to date. The learner's own work is never touched: not an `exercise/` folder that they have edited,
 * and not the progress log. The manifest goes last, so that it never lists a lesson that is not there.
 */
export async function writeCourse(root: string, files: CourseFiles): Promise<void> {
  const unsafe = [...files.keys()].find((path) => path.split("/").some((part) => /^\.{0,2}$|[\\\p{Cc}]/u.test(part)));
  if (unsafe !== undefined)
    throw new Error(`The course holds a path that could leave its folder: ${JSON.stringify(unsafe)}`);
  await refuseNewerCourse(root);

  const byExercise = Map.groupBy(files, ([path]) => IN_EXERCISE.exec(path)?.[1]);
  for (const [folder, entries] of byExercise) {
    if (folder === undefined) continue;
    if (existsSync(join(root, folder))) {
      await followStarter(root, folder, files);
      continue;
    }
    const draft = draftPath(join(root, folder));
    for (const [path, content] of entries) await replaceFile(join(draft, path.slice(folder.length)), content);
    await rename(draft, join(root, folder)).catch(async (error: unknown) => {
      await rm(draft, { recursive: true });
      if (!existsSync(join(root, folder))) throw error;
    });
  }
  const others = (byExercise.get(undefined) ?? []).sort(
    ([a], [b]) => Number(a === PATHS.manifest) - Number(b === PATHS.manifest),
  );
  for (const [path, content] of others) {
    if (path !== PATHS.progress || !existsSync(join(root, path))) await replaceFile(join(root, path), content);
  }
}

/** When a lesson is rebuilt, its old answers go. An exercise that the learner has not touched is renewed with them. */
async function followStarter(root: string, exercise: string, files: CourseFiles): Promise<void> {
  const lesson = dirname(exercise);
  const treeOf = (part: string): Promise<SourceFile[] | undefined> =>
    readTree(join(root, lesson, part)).catch(() => undefined);
  const [own, starter] = [await treeOf(PATHS.exercise), await treeOf(PATHS.starter)];
  const isUntouched = own !== undefined && isDeepStrictEqual(own, starter);
  for (const part of [...(isUntouched ? [PATHS.exercise] : []), PATHS.starter, PATHS.solution]) {
    for (const { path } of (await treeOf(part)) ?? []) {
      if (!files.has(`${lesson}/${part}/${path}`)) await rm(join(root, lesson, part, path), { force: true });
    }
  }
  for (const [path, content] of isUntouched ? files : []) {
    if (path.startsWith(`${exercise}/`)) await replaceFile(join(root, path), content);
  }
}

function draftPath(path: string): string {
  return join(dirname(path), `.${basename(path)}.${randomUUID().slice(0, 8)}.tmp`);
}

/** A reader sees the old content or the new, never a part. An unchanged file is left alone. */
export async function replaceFile(path: string, content: string, mode?: number): Promise<void> {
  if ((await readFile(path, "utf8").catch(() => undefined)) === content) return;
  await mkdir(dirname(path), { recursive: true });
  const draft = draftPath(path);
  await writeFile(draft, content, mode === undefined ? {} : { mode });
  await rename(draft, path);
}
