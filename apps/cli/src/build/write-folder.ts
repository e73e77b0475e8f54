import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { type CourseFiles, writeCourse } from "@coursewright/course";
import { lockFile } from "@coursewright/isolation/lock";
import { loadBuilds, type StartedBuild, saveBuild } from "../local/builds.ts";
import { inHome, makeHome } from "../local/home.ts";
import { freeFolder, isFreeFor, usualFolder } from "./course-folder.ts";

const PATIENCE_MS = 120_000;

/**
 * Brings a build's folder up to date, and sets `build.out`. Processes take turns, since a folder that is half written
 * would look like another course's, and one that is only chosen like nobody's.
 */
export async function writeFolder(
  build: StartedBuild,
  subject: string | null,
  files: () => Promise<CourseFiles>,
): Promise<void> {
  const contents = await files();
  await makeHome();
  const unlock = await lockFile(inHome("folders.lock"), PATIENCE_MS);
  if (!unlock) throw new Error("Another learn command is stuck writing a course's folder. End it, and try again.");
  try {
    const saved = (await loadBuilds()).find(({ id }) => id === build.id)?.out ?? null;
    build.out ??= saved;
    if (build.out === null || !(await isFreeFor(build.out, build))) {
      build.out = await freeFolder(build.out ?? usualFolder(subject ?? ""), build);
      await saveBuild(build);
    }
    // This marks the folder as the build's own before anything else is in it.
    await mkdir(join(build.out, ".learn"), { recursive: true });
    await writeCourse(build.out, contents);
  } finally {
    unlock();
  }
}
