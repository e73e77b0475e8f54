import { UsageError } from "@coursewright/contracts";
import { type CourseFiles, jsonLines, PATHS, renderCourse, type ShippedCourse } from "@coursewright/course";
import { contentOf, differingPaths, ownOf, type Store } from "@coursewright/learning";

/** The course folder as it stands, with the learner's progress and files in it. */
export async function filesWithWork(shipped: ShippedCourse, store: Store): Promise<CourseFiles> {
  const files = renderCourse(shipped);
  for (const { id, path: folder } of shipped.lessons.filter(({ steps }) => steps.length > 0)) {
    try {
      const lesson = await store.lesson(id);
      const own = ownOf(lesson, await store.files(lesson));
      for (const path of differingPaths(own, ownOf(lesson, lesson.starter))) {
        const content = contentOf(own, path);
        if (content === undefined) files.delete(`${folder}/${PATHS.exercise}/${path}`);
        else files.set(`${folder}/${PATHS.exercise}/${path}`, content);
      }
    } catch (error) {
      // A laptop's folder may lack the lesson or have it damaged, and this is what it is written from.
      if (!(error instanceof UsageError)) throw error;
    }
  }
  return files.set(PATHS.progress, jsonLines((await store.log()).toSorted((a, b) => a.time.localeCompare(b.time))));
}
