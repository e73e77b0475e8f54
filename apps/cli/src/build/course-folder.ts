import { constants, existsSync } from "node:fs";
import { access, readdir, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { UsageError } from "@coursewright/contracts";
import { courseIdIn, PATHS, refuseNewerCourse, slug } from "@coursewright/course/folder";
import { type Build, loadBuilds } from "../local/builds.ts";

export async function requireWritable(folder: string): Promise<void> {
  let nearest = folder;
  while (!existsSync(nearest)) nearest = dirname(nearest);
  const isWritable = await access(nearest, constants.W_OK | constants.X_OK).then(
    () => true,
    () => false,
  );
  if (!(await stat(nearest)).isDirectory())
    throw new UsageError(`Cannot write to ${folder}: ${nearest} is not a folder.`);
  if (!isWritable) throw new UsageError(`Cannot write to ${folder}: permission denied.`);
}

/** A course goes only where it overwrites nothing: into an empty folder, or its own. */
export async function isFreeFor(folder: string, build: Pick<Build, "id" | "courseId" | "out">): Promise<boolean> {
  if (existsSync(join(folder, PATHS.manifest))) {
    if (folder === build.out) await refuseNewerCourse(folder);
    const id = await courseIdIn(folder);
    if (id !== undefined) return id === build.courseId;
  }
  if (!existsSync(folder)) return true;
  // Its own folder may hold a damaged manifest, or half of a first write, since the manifest goes last.
  const entries = await readdir(folder).catch(() => ["not a folder"]);
  const isOwn = build.out === folder && entries.includes(".learn");
  return isOwn || entries.every((name) => name.startsWith("."));
}

/** The first of `wanted`, `wanted-2` and so on that is free, and that no other build is about to fill. */
export async function freeFolder(wanted: string, build: Build): Promise<string> {
  const others = (await loadBuilds()).filter(({ id }) => id !== build.id);
  for (let number = 1; ; number++) {
    const folder = number === 1 ? wanted : `${wanted}-${number}`;
    const isPromised = existsSync(folder) && others.some(({ out }) => out === folder);
    if (!isPromised && (await isFreeFor(folder, build))) return folder;
  }
}

export function usualFolder(subject: string): string {
  return join(homedir(), "courses", slug(subject, "course"));
}
