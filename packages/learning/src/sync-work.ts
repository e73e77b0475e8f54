import type { SourceFile } from "@coursewright/contracts";
import type { Lesson } from "./lesson.ts";
import { contentOf, differingPaths, mergeFiles, withFile } from "./merge-files.ts";
import type { Store } from "./store.ts";
import { keepCopy } from "./work.ts";
import { ownOf } from "./work-files.ts";

/** Another place where the same learner works on the same exercise. */
export interface Elsewhere {
  /** The files as they were when both last had the same. */
  agreed: SourceFile[];
  files(): Promise<SourceFile[]>;
  /** Null removes the file. What it replaces is kept there. */
  save(path: string, content: string | null): Promise<unknown>;
}

/**
 * Sends what was edited here alone, and if `both`, takes in what was edited there alone. A file that was edited on both
 * sides stays as it is on each, and when `both`, the other side's is kept here as an earlier version.
 */
export async function syncWork(
  store: Store,
  lesson: Lesson,
  elsewhere: Elsewhere,
  both: boolean,
): Promise<{ agreed: SourceFile[]; clashes: string[] }> {
  const base = elsewhere.agreed;
  const mine = ownOf(lesson, await store.files(lesson));
  const edited = differingPaths(base, mine);
  if (!both && edited.length === 0) return { agreed: base, clashes: [] };

  const theirs = ownOf(lesson, await elsewhere.files()).map(({ path, content }) => ({ path, content }));
  const { clashes } = mergeFiles(base, mine, theirs);
  let agreed = both ? theirs : base;
  for (const path of edited.filter((each) => !clashes.includes(each))) {
    const content = contentOf(mine, path) ?? null;
    if (differingPaths(mine, theirs).includes(path)) await elsewhere.save(path, content);
    agreed = withFile(agreed, path, content);
  }
  if (both && clashes.length > 0) await keepCopy(store, lesson, { why: "conflict", files: theirs });
  if (both) await store.changeFiles(lesson, (files) => mergeFiles(base, files, theirs).files);
  return { agreed, clashes };
}
