import { UsageError } from "@coursewright/contracts";
import { type CourseFolder, courseIdIn, openCourse, replaceFile } from "@coursewright/course/folder";
import type { Laptop } from "@coursewright/intake/laptop";
import { writeFolder } from "../build/write-folder.ts";
import { type Build, findBuild, forgetCourse, loadBuilds, saveBuild, unremembered } from "../local/builds.ts";
import { readServerFile, serverPath, settingsDigest } from "../local/server-file.ts";
import { currentEnv, saveSetting } from "../local/settings.ts";
import { clearLessonShell, openLessonShell } from "../take/lesson-shell.ts";

/** A command that has sent its request learns the course's id well within this. */
const STARTING_MS = 60_000;

async function folderIn({ courseId, out }: Build): Promise<CourseFolder | undefined> {
  return out && (await courseIdIn(out)) === courseId ? openCourse(out).catch(() => undefined) : undefined;
}

export const laptop: Laptop = {
  async find({ id, request, createdAt }) {
    const builds = await loadBuilds();
    const known = builds.find(({ courseId }) => courseId === id);
    if (known) return { folder: await folderIn(known), hadFolder: known.out !== null };
    const isStarting = ({ courseId, usedAt, ...build }: Build): boolean =>
      courseId === null && build.request === request && Date.now() - Date.parse(usedAt) < STARTING_MS;
    if (builds.some(isStarting)) return undefined;
    await saveBuild({ ...unremembered(id, request), usedAt: createdAt.toISOString() });
    return { folder: undefined, hadFolder: false };
  },
  async write(courseId, subject, files) {
    const build = await findBuild(courseId);
    await writeFolder(build, subject, async () => files);
    return openCourse(build.out ?? "");
  },
  async saveSettings(settings, tried) {
    const outranked = Object.keys(settings).find(
      (name) => ![settings[name], "", undefined].includes(process.env[name]?.trim()),
    );
    if (outranked) {
      throw new UsageError(
        `${outranked} is set in the terminal that started Coursewright, and that outranks what is saved. Change it or unset it there.`,
      );
    }
    await tried();
    for (const [name, value] of Object.entries(settings)) await saveSetting(name, value);
    // Or the next command would take this server for one with old settings.
    const server = { ...(await readServerFile()), settings: await settingsDigest(await currentEnv()) };
    await replaceFile(serverPath(), JSON.stringify(server), 0o600);
  },
  openShell: async (root, lessonId, size, tell) => openLessonShell(await openCourse(root), lessonId, size, tell),
  clearShell: async (root, lessonId) => clearLessonShell(await openCourse(root), lessonId),
  forget: forgetCourse,
  async folderOf(id) {
    const known = (await loadBuilds()).find(({ courseId }) => courseId === id);
    return known && folderIn(known);
  },
};
