import type { CourseSummary } from "@coursewright/contracts";
import type { Queryable } from "@coursewright/platform";
import { pageOf } from "../gateway/page.ts";
import { summaryOf } from "./view.ts";

const VISIBLE =
  "id IN (SELECT id FROM courses WHERE owner = $1 UNION ALL SELECT course_id FROM members WHERE name = $1)";

export async function listCourses(
  db: Queryable,
  person: string,
  limit: number,
  after: string | undefined,
): Promise<{ courses: CourseSummary[]; next: string | null }> {
  // Extracting one field in SQL would fail on a request that holds a NUL.
  const rows = await db.query<{ id: string; owner: string; options: { request: string } }>(
    `SELECT id, owner, options FROM courses
     WHERE ${VISIBLE} AND EXISTS (SELECT 1 FROM outbox WHERE course_id = courses.id AND name IN ('course.requested', 'course.imported'))
       AND ($2::uuid IS NULL OR (created_at, id) < (
         SELECT created_at, id FROM courses WHERE ${VISIBLE} AND id = $2
         UNION SELECT created_at, id FROM unlisted_courses WHERE person = $1 AND id = $2))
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

/** Call it before a course leaves one person's list, or everyone's: the course may be their `after`. */
export async function keepPlaceInList(db: Queryable, id: string, only: string | null = null): Promise<void> {
  await db.query(
    `INSERT INTO unlisted_courses (person, id, created_at)
     SELECT person, id, created_at FROM courses,
       LATERAL (SELECT owner AS person UNION SELECT name FROM members WHERE course_id = id) AS people
     WHERE id = $1 AND ($2::text IS NULL OR person = $2) ON CONFLICT DO NOTHING`,
    [id, only],
  );
}
