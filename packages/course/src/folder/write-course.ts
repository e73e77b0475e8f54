import { existsSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { SourceFile } from "@coursewright/contracts";
import { contentOf, mergeFiles } from "@coursewright/learning/model";
import { type CourseFiles, PATHS } from "./format.ts";
import { refuseNewerCourse } from "./open-course.ts";
import { readTree } from "./read-tree.ts";
import { draftPath, replaceFile, replaceFiles } from "./replace-file.ts";

const IN_EXERCISE = /^(units\/[^/]+\/[^/]+\/exercise|project)\/(.+)$/;
/** These are the learner's once they are there. */
const WRITTEN_ONCE: string[] = [PATHS.progress, PATHS.agents];

/**
 * Brings a folder up to date. The learner's own work is never touched: not a file that they have edited, and not the
 * progress log. The manifest goes last, so that it never lists a lesson that is not there.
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
      if (folder !== PATHS.project) await followStarter(root, dirname(folder), files);
      continue;
    }
    const draft = draftPath(join(root, folder));
    for (const [path, content] of entries) await replaceFile(join(draft, path.slice(folder.length)), content);
    await rename(draft, join(root, folder)).catch(async (error: unknown) => {
      await rm(draft, { recursive: true });
      if (!existsSync(join(root, folder))) throw error;
    });
  }
  for (const path of files.keys()) {
    if (path.endsWith(`/${PATHS.exerciseKey}`)) await dropOldAnswers(root, dirname(dirname(path)), files);
  }
  const others = (byExercise.get(undefined) ?? []).sort(
    ([a], [b]) => Number(a === PATHS.manifest) - Number(b === PATHS.manifest),
  );
  for (const [path, content] of others) {
    if (!WRITTEN_ONCE.includes(path) || !existsSync(join(root, path))) await replaceFile(join(root, path), content);
  }
}

function shippedUnder(folder: string, files: CourseFiles): SourceFile[] {
  return [...files]
    .filter(([path]) => path.startsWith(`${folder}/`))
    .map(([path, content]) => ({ path: path.slice(folder.length + 1), content }))
    .filter(({ path }) => !/(^|\/)\./.test(path));
}

const treeIn = (folder: string): Promise<SourceFile[]> => readTree(folder).catch(() => []);

async function dropOldAnswers(root: string, lesson: string, files: CourseFiles): Promise<void> {
  for (const part of [PATHS.starter, PATHS.solution]) {
    const folder = join(root, lesson, part);
    await replaceFiles(folder, await treeIn(folder), shippedUnder(`${lesson}/${part}`, files));
  }
}

/** When a lesson is rebuilt, each file that the learner has not edited is renewed. */
async function followStarter(root: string, lesson: string, files: CourseFiles): Promise<void> {
  const exercise = join(root, lesson, PATHS.exercise);
  const [old, next] = [
    await treeIn(join(root, lesson, PATHS.starter)),
    shippedUnder(`${lesson}/${PATHS.starter}`, files),
  ];
  const own = await readTree(exercise, (path) => contentOf([...old, ...next], path) !== undefined).catch(() => null);
  if (own) await replaceFiles(exercise, own, mergeFiles(old, own, next).files);
  await (await import("./guard-installs.ts")).guardInstalls(exercise);
}
