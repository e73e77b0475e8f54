import { UsageError } from "@coursewright/contracts";
import { type CourseFiles, jsonLines, PATHS, renderCourse, type ShippedCourse, workPath } from "@coursewright/course";
import { contentOf, differingPaths, ownOf, type Store } from "@coursewright/learning";

/** The course folder as it stands, with the learner's progress and files in it. */
export async function filesWithWork(shipped: ShippedCourse, store: Store): Promise<CourseFiles> {
  const files = renderCourse(shipped);
  for (const entry of shipped.lessons.filter(({ id, steps, project }) => steps.length > 0 && (project ?? id) === id)) {
    const [{ id }, folder] = [entry, workPath(entry)];
    try {
      const lesson = await store.lesson(id);
      const own = ownOf(lesson, await store.files(lesson));
      for (const path of differingPaths(own, ownOf(lesson, lesson.starter))) {
        const content = contentOf(own, path);
        if (content === undefined) files.delete(`${folder}/${path}`);
        else files.set(`${folder}/${path}`, content);
      }
    } catch (error) {
      // A laptop's folder may lack the lesson or have it damaged, and this is what it is written from.
      if (!(error instanceof UsageError)) throw error;
    }
  }
  return files.set(PATHS.progress, jsonLines((await store.log()).toSorted((a, b) => a.time.localeCompare(b.time))));
}
