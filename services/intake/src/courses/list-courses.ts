import type { CourseSummary } from "@coursewright/contracts";
import type { Queryable } from "@coursewright/platform";
import { pageOf } from "../gateway/page.ts";
import { Problem } from "../gateway/problem.ts";
import { summaryOf } from "./view.ts";

const VISIBLE =
  "id IN (SELECT id FROM courses WHERE owner = $1 UNION ALL SELECT course_id FROM members WHERE name = $1)";

export async function listCourses(
  db: Queryable,
  person: string,
  limit: number,
  after: string | undefined,
): Promise<{ courses: CourseSummary[]; next: string | null }> {
  if (after && (await db.query(`SELECT 1 FROM courses WHERE ${VISIBLE} AND id = $2`, [person, after])).length === 0) {
    throw new Problem(400, "after: you have no such course. If it was deleted, start from the first page.");
  }
  // Extracting one field in SQL would fail on a request that holds a NUL.
  const rows = await db.query<{ id: string; owner: string; options: { request: string } }>(
    `SELECT id, owner, options FROM courses
     WHERE ${VISIBLE} AND EXISTS (SELECT 1 FROM outbox WHERE course_id = courses.id AND name = 'course.requested')
       AND ($2::uuid IS NULL OR (created_at, id) < (SELECT created_at, id FROM courses WHERE id = $2))
     ORDER BY created_at DESC, id DESC LIMIT $3`,
    [person, after ?? null, limit + 1],
  );
  const { page, next } = pageOf(rows, limit, ({ id }) => id);
  const courses: CourseSummary[] = [];
  for (const { id, owner, options } of page) {
    courses.push(await summaryOf(db, id, options.request, owner === person ? null : owner));
  }
  return { courses, next };
}
