import { Attempt } from "@coursewright/learning";
import { type Database, lock, type Queryable } from "@coursewright/platform";
import { z } from "zod";
import { Problem } from "../gateway/problem.ts";

const MAX_ATTEMPTS = 20_000;
const MAX_ATTEMPT_CHARS = 4000;
const MAX_ID_CHARS = 200;

/** One person in one course. Their progress and their attempts are theirs alone. */
export interface Learner {
  courseId: string;
  person: string;
}

export const ProgressUpload = z.strictObject({
  attempts: z
    .array(
      Attempt.extend({ id: z.string().min(1).max(MAX_ID_CHARS) }).refine(
        (attempt) => JSON.stringify(attempt).length <= MAX_ATTEMPT_CHARS,
        `must be at most ${MAX_ATTEMPT_CHARS} characters of JSON`,
      ),
    )
    .max(MAX_ATTEMPTS),
});

/** In the order that they were stored in, which a later merge does not change. */
export function storedAttempts(
  db: Queryable,
  who: Learner,
  afterSeq = 0,
  count?: number,
): Promise<{ seq: number; attempt: Attempt }[]> {
  return db.query(
    "SELECT seq, attempt FROM progress WHERE course_id = $1 AND person = $2 AND seq > $3 ORDER BY seq LIMIT $4",
    [who.courseId, who.person, afterSeq, count ?? null],
  );
}

/** Adds the attempts whose ids are new, and returns how many the log then holds. One that is there never changes. */
export function mergeProgress(db: Database, { courseId, person }: Learner, attempts: Attempt[]): Promise<number> {
  // Each is sent as a string of JSON, because Postgres cannot take apart a value that holds a NUL.
  const rows = attempts.map((attempt) => [JSON.stringify(attempt.id), JSON.stringify(attempt)]);
  return db.transaction(async (tx) => {
    await lock(tx, `progress ${courseId} ${person}`);
    await tx.query(
      `INSERT INTO progress (course_id, person, id, attempt)
       SELECT $1, $3, pair->>0, (pair->>1)::json FROM json_array_elements($2::text::json) AS pair ON CONFLICT DO NOTHING`,
      [courseId, JSON.stringify(rows), person],
    );
    const [{ count } = { count: 0 }] = await tx.query<{ count: number }>(
      "SELECT count(*) FROM progress WHERE course_id = $1 AND person = $2",
      [courseId, person],
    );
    if (count <= MAX_ATTEMPTS) return count;
    throw new Problem(413, `Your progress in a course holds at most ${MAX_ATTEMPTS.toLocaleString("en-US")} attempts.`);
  });
}
