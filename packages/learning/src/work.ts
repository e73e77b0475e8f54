import { randomUUID } from "node:crypto";
import type { FileChange, SourceFile, WorkView } from "@coursewright/contracts";
import { digestOf } from "./digest.ts";
import { isDoneByHand, type Lesson } from "./lesson.ts";
import { contentOf, differingPaths, isSameText, mergeFiles, withFile } from "./merge-files.ts";
import { Refusal } from "./refusal.ts";
import { type KeptWork, record, type Store, visitExercise, visitLesson } from "./store.ts";
import { ownOf, requireEditable, testsOf } from "./work-files.ts";

/** Of each kind. The newest pass, and all that was kept at a start over, stay as well. */
const KEPT = 50;
/** The id of the files as they were last saved through `saveFile`. An editor that overwrites them loses nothing. */
const TYPED = "typed";

export function isSameWork(a: SourceFile[], b: SourceFile[]): boolean {
  return differingPaths(a, b).length === 0;
}

/** Newest first. */
export async function keptWork(store: Store, lesson: Lesson): Promise<KeptWork[]> {
  return (await store.kept(lesson))
    .map((work) => ({ ...work, files: ownOf(lesson, work.files) }))
    .sort((a, b) => b.at.localeCompare(a.at));
}

export async function keep(store: Store, lesson: Lesson, work: KeptWork): Promise<void> {
  await store.keep(lesson, work);
  const alike = (await keptWork(store, lesson)).filter(({ why }) => why === work.why);
  const pass = alike.find(({ run }) => run?.result.outcome === "passed");
  for (const { id } of alike.slice(KEPT)) if (id !== pass?.id) await store.discard(lesson, id);
}

/** Keeps files that are about to be replaced, unless they can be had already. */
export async function keepCopy(
  store: Store,
  lesson: Lesson,
  { why, files, at = new Date().toISOString() }: Pick<KeptWork, "why" | "files"> & { at?: string },
): Promise<void> {
  const lasting = (await keptWork(store, lesson)).filter(({ id }) => id !== TYPED).map((work) => work.files);
  const own = ownOf(lesson, files);
  if ([ownOf(lesson, lesson.starter), ...lasting].some((other) => isSameWork(other, own))) return;
  await keep(store, lesson, { id: randomUUID(), at, why, files: own });
}

function viewOf(lesson: Lesson, files: SourceFile[]): WorkView {
  if (isDoneByHand(lesson)) return { files: [] };
  const shown = (editable: boolean) => (file: SourceFile) => ({
    ...file,
    editable,
    added: contentOf(lesson.starter, file.path) === undefined,
    digest: digestOf(file.content),
  });
  return { files: [...ownOf(lesson, files).map(shown(true)), ...testsOf(lesson).map(shown(false))] };
}

export async function workView(store: Store, lessonId: string): Promise<WorkView> {
  const { lesson } = await visitExercise(store, lessonId);
  return viewOf(lesson, await store.files(lesson));
}

/** Saves only over the text that the writer last saw. Whichever text does not end up in the file is kept. */
export async function saveFile(
  store: Store,
  lessonId: string,
  { path, content, base, overwrite }: FileChange,
): Promise<WorkView & { saved: boolean }> {
  const { lesson } = await visitExercise(store, lessonId);
  let before: SourceFile[] = [];
  let saved = false;
  await store.changeFiles(lesson, (files) => {
    requireEditable(lesson, path, files);
    const now = contentOf(files, path);
    before = files;
    saved = overwrite || base === (now === undefined ? null : digestOf(now)) || isSameText(now, content ?? undefined);
    return saved ? withFile(files, path, content) : files;
  });
  const after = withFile(before, path, content);
  if (!saved) {
    await keepCopy(store, lesson, { why: "conflict", files: after });
    return { ...viewOf(lesson, before), saved };
  }

  const typed = (await keptWork(store, lesson)).find(({ id }) => id === TYPED);
  const followsOn = typed !== undefined && isSameWork(typed.files, ownOf(lesson, before));
  if (typed && !followsOn) await keepCopy(store, lesson, typed);
  if (!followsOn || overwrite || content === null) await keepCopy(store, lesson, { why: "replaced", files: before });
  await store.keep(lesson, { id: TYPED, at: new Date().toISOString(), why: "typed", files: ownOf(lesson, after) });
  return { ...viewOf(lesson, after), saved };
}

/** The exercise is to do again. Returns where the learner's files went, if a person can look there. */
export async function startOver(store: Store, lessonId: string): Promise<string | null> {
  const { lesson } = await visitExercise(store, lessonId);
  const copy = await store.clearFiles(lesson);
  await record(store, { lesson: lessonId, kind: "reset" });
  return copy;
}

/** What can be brought back, newest first, each set of files once. */
export async function earlierWork(store: Store, lessonId: string): Promise<(KeptWork & { passed: boolean | null })[]> {
  const { lesson, log } = await visitExercise(store, lessonId);
  const all = isDoneByHand(lesson) ? [] : await keptWork(store, lesson);
  const checksFirst = all.toSorted((a, b) => Number(b.why === "check") - Number(a.why === "check"));
  return all
    .filter((work) => checksFirst.find(({ files }) => isSameWork(files, work.files)) === work)
    .map((work) => ({ ...work, passed: log.find(({ id }) => id === work.id)?.passed ?? null }));
}

export async function bringBack(store: Store, lessonId: string, id: string): Promise<void> {
  const { lesson } = await visitExercise(store, lessonId);
  const earlier = (await keptWork(store, lesson)).find((work) => work.id === id);
  if (!earlier) throw new Refusal("missing", "No such version of your files is kept.");
  await keepCopy(store, lesson, { why: "replaced", files: await store.files(lesson) });
  await store.changeFiles(lesson, (files) => {
    const own = ownOf(lesson, files);
    // A file that a rebuild has brought since then stays.
    const stays = (file: SourceFile): boolean =>
      !own.includes(file) || contentOf(lesson.starter, file.path) !== undefined;
    return earlier.files.reduce((all, { path, content }) => withFile(all, path, content), files.filter(stays));
  });
}

/** Copies a learner's work to the store that they use from now on. Where both have edited a file, that one's stays. */
export async function moveWork(from: Store, to: Store, lessonId: string): Promise<void> {
  const { lesson } = await visitLesson(to, lessonId);
  const theirs = ownOf(lesson, await from.files(lesson));
  for (const work of await from.kept(lesson)) await to.keep(lesson, work);
  await keepCopy(to, lesson, { why: "conflict", files: theirs });
  await to.changeFiles(lesson, (mine) => mergeFiles(ownOf(lesson, lesson.starter), mine, theirs).files);
}
