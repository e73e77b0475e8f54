import { join } from "node:path";
import { SavedWork, type SourceFile, WorkView } from "@coursewright/contracts";
import { type CourseFolder, PATHS, readJson, replaceFile, workPath } from "@coursewright/course/folder";
import { folderStore } from "@coursewright/course/store";
import { type Elsewhere, KeptWork, ownOf, syncWork } from "@coursewright/learning";
import type { Gateway } from "./gateway.ts";

/**
 * Sends a server the edits that were made in the folder, and if `both`, takes in those that were made there. Returns
 * the files that were edited on both sides.
 */
export async function syncFiles(gateway: Gateway, course: CourseFolder, both: boolean): Promise<string[]> {
  const store = folderStore(course);
  const clashes: string[] = [];
  // The project is synced once, under the lesson that began it.
  for (const entry of course.lessons.filter(
    ({ id, versions, project }) => versions.steps.length > 0 && (project ?? id) === id,
  )) {
    const { id } = entry;
    const lesson = await store.lesson(id);
    const route = `/courses/${encodeURIComponent(course.manifest.id)}/lessons/${id}/files`;
    const mark = join(course.root, PATHS.synced, `${id}.json`);
    const server: Elsewhere = {
      agreed: await readJson<SourceFile[]>(mark, KeptWork.shape.files).catch(() => ownOf(lesson, lesson.starter)),
      files: async () => (await gateway.get(route, WorkView)).files,
      save: (path, content) => gateway.change("PUT", route, { path, content, base: null, overwrite: true }, SavedWork),
    };
    const synced = await syncWork(store, lesson, server, both);
    if (synced.agreed !== server.agreed) await replaceFile(mark, JSON.stringify(synced.agreed));
    clashes.push(...synced.clashes.map((path) => `${workPath(entry)}/${path}`));
  }
  return clashes;
}
