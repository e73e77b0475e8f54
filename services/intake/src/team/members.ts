import { type Course, LIMITS, type Member, toUsd } from "@coursewright/contracts";
import { placeInCourse, timelineOf } from "@coursewright/learning";
import type { Database, Transaction } from "@coursewright/platform";
import { Problem } from "../gateway/problem.ts";
import { databaseStore } from "../learning/database-store.ts";
import { shippedCourse } from "../learning/shipped-course.ts";
import { enterRuns } from "../learning/submissions.ts";

/** Adds all of them or none. The caller holds the course's lock. */
export async function addMembers(
  tx: Transaction,
  course: Course,
  names: string[],
): Promise<{ added: string[]; members: number }> {
  if (names.includes(course.owner)) throw new Problem(400, `names: ${course.owner} owns this course.`);
  const known = await tx.query<{ name: string }>(
    "SELECT name FROM tokens WHERE name = ANY($1) AND revoked_at IS NULL",
    [names],
  );
  const unknown = names.filter((name) => !known.some((each) => each.name === name));
  if (unknown.length > 0) {
    const who = unknown.slice(0, 10).join(", ");
    throw new Problem(400, `names: no token is named ${who}. The operator makes one with learn token create NAME.`);
  }
  const added = await tx.query<{ name: string }>(
    "INSERT INTO members (course_id, name) SELECT $1, unnest($2::text[]) ON CONFLICT DO NOTHING RETURNING name",
    [course.id, names],
  );
  const { length: members } = await tx.query("SELECT 1 FROM members WHERE course_id = $1", [course.id]);
  if (members > LIMITS.members) throw new Problem(409, `A course has at most ${LIMITS.members} members.`);
  return { added: added.map(({ name }) => name), members };
}

/** Up to `count` members in order of name, each with where they are. */
export async function membersAfter(db: Database, courseId: string, after: string, count: number): Promise<Member[]> {
  const rows = await db.query<{ name: string; revoked: boolean; questions: number; spent: number }>(
    `SELECT name, revoked_at IS NOT NULL AS revoked,
       (SELECT count(*) FROM member_questions WHERE course_id = $1 AND member = name) AS questions,
       (SELECT coalesce(sum(spent_micros), 0)::bigint FROM ledger WHERE course_id = $1 AND payer = name) AS spent
     FROM members JOIN tokens USING (name)
     WHERE course_id = $1 AND name COLLATE "C" > $2 ORDER BY name COLLATE "C" LIMIT $3`,
    [courseId, after, count],
  );
  // A course can be shared before it has an outline. What a member adds for themselves is not shown.
  const shipped = rows.length > 0 ? await shippedCourse(db, courseId, "") : undefined;
  const lessons = shipped?.manifest.units.flatMap((unit) => unit.lessons) ?? [];
  const members: Member[] = [];
  for (const { spent, ...row } of rows) {
    const who = { courseId, person: row.name };
    const store = databaseStore(db, who, shipped);
    await enterRuns(db, who, store);
    const log = timelineOf(await store.log());
    members.push({ ...row, ...placeInCourse(lessons, log, new Date()), tutorUsd: toUsd(spent) });
  }
  return members;
}
