import { standingOf } from "@coursewright/contracts";
import { type CourseFiles, PATHS, packCourse, renderCourse } from "@coursewright/course";
import { artifactsOf, type Queryable } from "@coursewright/platform";
import { Problem } from "../gateway/problem.ts";
import { type Learner, progressLog } from "../learning/progress-log.ts";
import { buildHistory } from "./build-history.ts";

/** The course folder as it stands, with the lessons that are done so far. */
export async function filesOf(db: Queryable, id: string): Promise<CourseFiles> {
  const artifacts = artifactsOf(db, id);
  const { lessons } = standingOf(await buildHistory(db, id));
  if (lessons.size === 0) throw new Problem(409, "The course has no accepted outline yet.");
  // Lessons first: the research that they cite is stored before them.
  const shipped = await artifacts.latestByKey("approved-lesson");
  const research = await artifacts.latestByKey("vetted-research");
  return renderCourse({
    id,
    brief: await artifacts.need("brief"),
    approved: await artifacts.need("approved-plan"),
    research: await artifacts.need("vetted-research"),
    extraResearch: new Map([...research].filter(([key]) => lessons.has(key))),
    lessons: shipped,
    failed: new Set([...lessons].filter(([, { state }]) => state === "failed").map(([lessonId]) => lessonId)),
  });
}

/** The folder with the learner's progress in it, as a gzipped tar. */
export async function archiveOf(db: Queryable, who: Learner): Promise<Buffer> {
  const files = await filesOf(db, who.courseId);
  const log = (await progressLog(db, who)).map((attempt) => `${JSON.stringify(attempt)}\n`).join("");
  return packCourse(files.set(PATHS.progress, log));
}
