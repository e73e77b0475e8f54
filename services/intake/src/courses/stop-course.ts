import { type Course, type CourseSummary, standingOf } from "@coursewright/contracts";
import { commitToCourse, loadCourse, type Platform } from "@coursewright/platform";
import { buildHistory } from "./build-history.ts";
import { summaryOf } from "./view.ts";

const BY_OPERATOR = "The operator stopped this build.";

/** Allows no further model call. `reason` is for a stop that was not the owner's. */
function stop(platform: Platform, course: Course, reason?: string): Promise<void> {
  return commitToCourse(platform, course, async (tx, publish) => {
    if (standingOf(await buildHistory(tx, course.id)).status === "ready") return;
    const changed = await tx.query("UPDATE courses SET stopped = true WHERE id = $1 AND NOT stopped RETURNING 1", [
      course.id,
    ]);
    if (changed.length === 0) return;
    if (reason !== undefined) publish("course.paused", { reason });
    publish("course.stopped", {});
  });
}

/** `person` is the owner, or else the operator, who is not told what the course is about. */
export async function stopCourse(platform: Platform, course: Course, person: string): Promise<CourseSummary> {
  const isOwner = person === course.owner;
  await stop(platform, course, isOwner ? undefined : BY_OPERATOR);
  const summary = await summaryOf(platform.db, course.id, course.options.request);
  return isOwner ? summary : { ...summary, request: `A course of ${course.owner}`, reason: null };
}

/** Stops every build that has work queued or running. */
export async function stopBuilds(platform: Platform, reason: string): Promise<void> {
  const busy = await platform.db.query<{ id: string }>(
    "SELECT DISTINCT course_id AS id FROM inbox WHERE state = 'pending'",
  );
  for (const { id } of busy) {
    const course = await loadCourse(platform.db, id);
    if (course) await stop(platform, course, reason);
  }
}
