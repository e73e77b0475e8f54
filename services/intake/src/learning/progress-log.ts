import { randomUUID } from "node:crypto";
import type { RunResult } from "@coursewright/contracts";
import { Attempt } from "@coursewright/course";
import { lock, type Queryable, type Transaction } from "@coursewright/platform";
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

async function insert(db: Queryable, { courseId, person }: Learner, attempts: Attempt[]): Promise<void> {
  // Each is sent as a string of JSON, because Postgres cannot take apart a value that holds a NUL.
  const rows = attempts.map((attempt) => [JSON.stringify(attempt.id), JSON.stringify(attempt)]);
  await db.query(
    `INSERT INTO progress (course_id, person, id, attempt)
     SELECT $1, $3, pair->>0, (pair->>1)::json FROM json_array_elements($2::text::json) AS pair ON CONFLICT DO NOTHING`,
    [courseId, JSON.stringify(rows), person],
  );
}

/** The sandbox may not write to the log, so its finished runs are entered here, whether or not anyone waited for them. */
async function enterRuns(db: Queryable, who: Learner): Promise<void> {
  const runs = await db.query<{ id: string; learner: string; lesson: string; at: Date; result: RunResult }>(
    `SELECT sent.id, learner, lesson_id AS lesson, sent.created_at AS at, body AS result
     FROM submissions sent
     JOIN artifacts run ON run.course_id = sent.course_id AND kind = 'attempt-run' AND key = sent.id::text
     WHERE sent.course_id = $1 AND learner = $2
       AND NOT EXISTS (SELECT 1 FROM progress WHERE course_id = $1 AND person = $2 AND id = to_json(sent.id)::text)`,
    [who.courseId, who.person],
  );
  const attempts = runs.map(({ id, learner, lesson, at, result }) => ({
    id,
    learner,
    time: at.toISOString(),
    lesson,
    kind: "check",
    passed: result.outcome === "passed",
  }));
  if (attempts.length > 0) await insert(db, who, attempts);
}

/** In the order that they were stored in, which a later merge does not change. */
export async function storedAttempts(
  db: Queryable,
  who: Learner,
  afterSeq = 0,
  count?: number,
): Promise<{ seq: number; attempt: Attempt }[]> {
  await enterRuns(db, who);
  return db.query(
    "SELECT seq, attempt FROM progress WHERE course_id = $1 AND person = $2 AND seq > $3 ORDER BY seq LIMIT $4",
    [who.courseId, who.person, afterSeq, count ?? null],
  );
}

/** Oldest first, as a folder's log is read. */
export async function progressLog(db: Queryable, who: Learner): Promise<Attempt[]> {
  return (await storedAttempts(db, who)).map(({ attempt }) => attempt).sort((a, b) => a.time.localeCompare(b.time));
}

/** Adds the attempts whose ids are new. One that is there already never changes. */
export async function mergeProgress(tx: Transaction, who: Learner, attempts: Attempt[]): Promise<void> {
  await lock(tx, `progress ${who.courseId} ${who.person}`);
  await insert(tx, who, attempts);
  const [stored] = await tx.query<{ count: number }>(
    "SELECT count(*) FROM progress WHERE course_id = $1 AND person = $2",
    [who.courseId, who.person],
  );
  if ((stored?.count ?? 0) > MAX_ATTEMPTS) {
    throw new Problem(413, `Your progress in a course holds at most ${MAX_ATTEMPTS.toLocaleString("en-US")} attempts.`);
  }
}

/** An attempt that is made now, through the gateway. */
export function newAttempt(
  learner: string,
  fields: { lesson: string; kind: string; [more: string]: unknown },
): Attempt {
  return { id: randomUUID(), learner, time: new Date().toISOString(), ...fields };
}
