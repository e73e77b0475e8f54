import { lstat } from "node:fs/promises";
import { join } from "node:path";
import { UsageError } from "@coursewright/contracts";
import { AGENTS_PAGE, type CourseFiles, FORMAT_VERSION, Manifest, PATHS } from "@coursewright/course/folder";
import { z } from "zod";

const MAX_FILES = 10_000;
const OF_COURSE = new Set<string>(["README.md", "SOURCES.md", PATHS.manifest, PATHS.passages, PATHS.progress]);
const OF_LESSON = /^(units\/[^/]+\/[^/]+)\/(README\.md|(?:lesson|quiz)\.json|(?:exercise|\.answers)\/.+)$/;
/** Git runs commands that its own folder names. */
const GIT = /(^|\/)\.git(\/|$)/i;

function manifestOf(archive: CourseFiles, courseId: string): Manifest {
  let value: unknown;
  try {
    value = JSON.parse(archive.get(PATHS.manifest) ?? "");
  } catch {
    // It is refused below.
  }
  if (z.object({ formatVersion: z.int().gt(FORMAT_VERSION) }).safeParse(value).success) {
    throw new UsageError("A newer Coursewright wrote this course. Update, then try again.");
  }
  if (z.object({ formatVersion: z.int().lt(FORMAT_VERSION) }).safeParse(value).success) {
    throw new UsageError("The server runs an earlier Coursewright. Ask its operator to update it.");
  }
  const manifest = Manifest.safeParse(value).data;
  if (manifest?.id !== courseId) throw new Error("The server's archive is not that course. Nothing was written.");
  return manifest;
}

async function passesLink(root: string, path: string): Promise<boolean> {
  let folder = root;
  for (const part of path.split("/").slice(0, -1)) {
    folder = join(folder, part);
    const found = await lstat(folder).catch(() => undefined);
    if (!found || found.isSymbolicLink()) return found !== undefined;
  }
  return false;
}

/**
 * Keeps the files that a course folder has a place for. The server may be anyone's, so it must not reach the learner's
 * own notes, nor whatever a link of theirs leads to.
 */
export async function vetArchive(
  archive: CourseFiles,
  courseId: string,
  root: string,
): Promise<{ files: CourseFiles; leftOut: string[] }> {
  if (archive.size > MAX_FILES)
    throw new Error(`The server's archive holds over ${MAX_FILES} files. Nothing was written.`);
  const lessons = new Set(manifestOf(archive, courseId).units.flatMap((unit) => unit.lessons.map(({ path }) => path)));
  const files: CourseFiles = new Map();
  const leftOut: string[] = [];
  for (const [path, content] of archive) {
    const isOfLesson = lessons.has(OF_LESSON.exec(path)?.[1] ?? "") || path.startsWith(`${PATHS.project}/`);
    // An agent obeys this file, so its words are ours and never a server's.
    if (path === PATHS.agents) files.set(path, AGENTS_PAGE);
    else if ((OF_COURSE.has(path) || (isOfLesson && !GIT.test(path))) && !(await passesLink(root, path)))
      files.set(path, content);
    else leftOut.push(path);
  }
  return { files, leftOut };
}
