import { existsSync } from "node:fs";
import { cp, mkdir, readdir, rename, rm, stat } from "node:fs/promises";
import { userInfo } from "node:os";
import { join } from "node:path";
import type { SourceFile } from "@coursewright/contracts";
import {
  drillIn,
  entryIn,
  isDoneByHand,
  isInSteps,
  isWork,
  KeptWork,
  type Lesson,
  Refusal,
  type Store,
} from "@coursewright/learning";
import { PATHS, workPath } from "./format.ts";
import type { CourseFolder, FolderLesson } from "./open-course.ts";
import { mergeAttempts, readProgress } from "./progress.ts";
import { readJson } from "./read-json.ts";
import { damaged, readAnswers, readLessonText, readPassages } from "./read-lesson.ts";
import { readTree } from "./read-tree.ts";
import { replaceFile, replaceFiles } from "./replace-file.ts";

let lastChange: Promise<unknown> = Promise.resolve();

/** A laptop's server saves for every tab, so its changes take turns. */
function inTurn<Result>(change: () => Promise<Result>): Promise<Result> {
  const result = lastChange.then(change);
  lastChange = result.catch(() => {});
  return result;
}

function learnerName(): string {
  try {
    return userInfo().username;
  } catch {
    return "learner";
  }
}

async function namesIn(folder: string): Promise<string[]> {
  return existsSync(folder) ? readdir(folder) : [];
}

/** A course folder as the store of whoever works in it. */
export function folderStore({ root, lessons }: CourseFolder): Store {
  function entryOf(id: string): FolderLesson {
    const entry = entryIn(lessons, id);
    if (!entry) throw new Refusal("missing", "The course has no such lesson.");
    return entry;
  }
  const exerciseOf = ({ id }: Lesson): string => join(root, workPath(entryOf(id)));
  const versionPath = (lesson: Lesson, id: string): string => join(root, PATHS.versions, lesson.id, `${id}.json`);
  const workIn = (lesson: Lesson, folder: string): Promise<SourceFile[]> =>
    readTree(folder, (path) => isWork(lesson, path));

  async function files(lesson: Lesson): Promise<SourceFile[]> {
    const folder = exerciseOf(lesson);
    if (isDoneByHand(lesson)) return lesson.starter;
    if (existsSync(folder)) return workIn(lesson, folder);
    if (!lesson.key) return lesson.starter;
    if (drillIn(lesson.id)) return layOut(lesson).then(() => workIn(lesson, folder));
    const number = lessons.indexOf(entryOf(lesson.id)) + 1;
    throw new Refusal("not-now", `${folder} is missing. learn reset ${number} brings it back.`);
  }

  /** The starter's hidden files come too. */
  async function layOut(lesson: Lesson): Promise<void> {
    if (lesson.key) await cp(join(entryOf(lesson.id).folder, PATHS.starter), exerciseOf(lesson), { recursive: true });
    if (!lesson.key || drillIn(lesson.id)) await replaceFiles(exerciseOf(lesson), [], lesson.starter);
  }

  async function setAside(lesson: Lesson, name: string): Promise<KeptWork> {
    const folder = join(root, PATHS.kept, name);
    return {
      id: name,
      at: (await stat(folder)).mtime.toISOString(),
      why: "reset",
      files: await workIn(lesson, folder),
    };
  }

  return {
    learner: learnerName(),
    place: root,
    lessons: async () => lessons,
    async lesson(id) {
      const entry = entryOf(id);
      const text = await readLessonText(entry);
      const answers = await readAnswers(entry, isInSteps(text)).catch(damaged);
      return { ...entry, ...text, ...answers, passages: await readPassages(root) };
    },
    log: async () => (await readProgress(root)).attempts,
    append: (lines) => inTurn(() => mergeAttempts(root, lines)),
    files,
    changeFiles: (lesson, change) =>
      inTurn(async () => {
        const before = await files(lesson);
        await replaceFiles(exerciseOf(lesson), before, change(before));
      }),
    // The folder itself stays where it is, since a shell or an editor may be in it.
    clearFiles: (lesson) =>
      inTurn(async () => {
        if (isDoneByHand(lesson)) return null;
        const exercise = exerciseOf(lesson);
        const names = (await namesIn(exercise)).filter((name) => name !== "node_modules" && name !== ".git");
        const copy = join(root, PATHS.kept, `${lesson.id}-${new Date().toISOString().replace(/[:.]/g, "-")}`);
        if (names.length > 0) await mkdir(copy, { recursive: true });
        for (const name of names) await rename(join(exercise, name), join(copy, name));
        await layOut(lesson);
        return names.length > 0 ? copy : null;
      }),
    async kept(lesson) {
      const folder = join(root, PATHS.versions, lesson.id);
      const versions = (await namesIn(folder)).filter((name) => /^[^.].*\.json$/.test(name));
      const resets = (await namesIn(join(root, PATHS.kept))).filter((name) =>
        new RegExp(`^${lesson.id}-\\d`).test(name),
      );
      // One that cannot be read stays on the disk, for its owner to look at.
      const read = await Promise.allSettled([
        ...versions.map((name) => readJson(join(folder, name), KeptWork)),
        ...resets.map((name) => setAside(lesson, name)),
      ]);
      return read.flatMap((each) => (each.status === "fulfilled" ? each.value : []));
    },
    keep: (lesson, work) => replaceFile(versionPath(lesson, work.id), JSON.stringify(work)),
    discard: (lesson, id) => rm(versionPath(lesson, id), { force: true }),
  };
}
