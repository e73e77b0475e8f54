import type { EventName } from "@coursewright/contracts";
import { historyOf, type PastEvent, type Queryable } from "@coursewright/platform";

const OF_LEARNERS: EventName[] = ["attempt.submitted", "attempt.ran", "tutor.asked", "tutor.answered"];

/** The events that say where a course stands. A team's attempts and questions soon outnumber them a hundred to one. */
export function buildHistory(db: Queryable, courseId: string): Promise<PastEvent[]> {
  return historyOf(db, courseId, 0, OF_LEARNERS);
}

export async function newestEventId(db: Queryable, courseId: string): Promise<number> {
  const [row] = await db.query<{ seq: number | null }>("SELECT max(seq) AS seq FROM outbox WHERE course_id = $1", [
    courseId,
  ]);
  return row?.seq ?? 0;
}
