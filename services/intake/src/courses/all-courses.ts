import { type ServerCourse, standingOf, toUsd } from "@coursewright/contracts";
import type { Queryable } from "@coursewright/platform";
import { buildHistory } from "./build-history.ts";

/** Everyone's courses after this id, with nothing of what they are about. */
export async function coursesAfter(db: Queryable, after: string | undefined, limit: number): Promise<ServerCourse[]> {
  const rows = await db.query<{ id: string; owner: string; at: Date; jobs: number; spent: number }>(
    `SELECT id, owner, created_at AS at,
       (SELECT count(*) FROM inbox WHERE course_id = courses.id AND state = 'pending') AS jobs,
       (SELECT coalesce(sum(spent_micros), 0)::bigint FROM ledger WHERE course_id = courses.id) AS spent
     FROM courses WHERE ($1::uuid IS NULL OR id > $1) AND parent IS NULL
       AND NOT EXISTS (SELECT 1 FROM outbox WHERE course_id = courses.id AND name = 'probe.requested')
     ORDER BY id LIMIT $2`,
    [after ?? null, limit],
  );
  const courses: ServerCourse[] = [];
  for (const { id, owner, at, jobs, spent } of rows) {
    const { status, stage } = standingOf(await buildHistory(db, id));
    courses.push({ id, owner, status, stage, jobs, spentUsd: toUsd(spent), createdAt: at.toISOString() });
  }
  return courses;
}
