import {
  type AttemptRequest,
  type AttemptState,
  type Course,
  type SourceFile,
  Toolchain,
  UsageError,
} from "@coursewright/contracts";
import { drillIn, keep, prepareCheck, Run, recordCheck, type Store, visitLesson } from "@coursewright/learning";
import { artifactsOf, commitToCourse, type Platform, type Queryable, whyJobDied } from "@coursewright/platform";
import { Problem, TooMany } from "../gateway/problem.ts";
import type { Learner } from "./progress-log.ts";

const MAX_WAITING = 4;
const OWN = "id = $1 AND course_id = $2 AND learner = $3";

/** Stores the learner's files with the pristine tests, and has the sandbox run them. Returns the attempt's id. */
export async function submit(
  platform: Platform,
  course: Course,
  { person }: Learner,
  store: Store,
  { lessonId, files }: AttemptRequest,
): Promise<string> {
  const { lesson, work, toRun } = await prepareCheck(store, lessonId, files);
  const { id, at, digest } = work;
  // Before the run, whose result replaces it.
  await keep(store, lesson, work);
  await commitToCourse(platform, course, async (tx, publish) => {
    const waiting = await tx.query(
      `SELECT 1 FROM inbox JOIN outbox ON id = event_id
       WHERE inbox.course_id = $1 AND state = 'pending' AND CASE WHEN name = 'attempt.submitted' THEN
         (envelope->'payload'->>'attempt')::uuid IN (SELECT id FROM submissions WHERE course_id = $1 AND learner = $2) END`,
      [course.id, person],
    );
    if (waiting.length >= MAX_WAITING) throw new TooMany("Earlier attempts are still running. Wait for them.", 5);
    await tx.query(
      `INSERT INTO submissions (id, course_id, lesson_id, learner, files, digest, created_at)
       VALUES ($1, $2, $3, $4, $5::text::json, $6, $7)`,
      [id, course.id, lessonId, person, JSON.stringify(toRun), digest, at],
    );
    if (lesson.key)
      publish("attempt.submitted", {
        lessonId: drillIn(lessonId)?.lesson ?? lessonId,
        attempt: id,
        toolchain: Toolchain.parse(lesson.key),
      });
  });
  return id;
}

export async function stateOfAttempt(db: Queryable, who: Learner, store: Store, id: string): Promise<AttemptState> {
  const [row] = await db.query<{ lessonId: string }>(`SELECT lesson_id AS "lessonId" FROM submissions WHERE ${OWN}`, [
    id,
    who.courseId,
    who.person,
  ]);
  if (!row) throw new Problem(404, "There is no such attempt.");
  const run = await artifactsOf(db, who.courseId).latest("attempt-run", id);
  if (run) return { status: "ran", ...runOf(run.value) };
  const reason = await whyJobDied(db, who.courseId, "attempt", id);
  if (reason !== undefined) return { status: "not-run", reason };
  const { key } = (await visitLesson(store, row.lessonId)).lesson;
  return key ? { status: "pending" } : { status: "not-run", reason: "You check this exercise yourself." };
}

/** The sandbox stops a run whose row is gone. */
export async function cancelAttempt(db: Queryable, { courseId, person }: Learner, id: string): Promise<void> {
  const gone = await db.query(`DELETE FROM submissions WHERE ${OWN} RETURNING 1`, [id, courseId, person]);
  if (gone.length === 0) throw new Problem(404, "There is no such attempt.");
}

function runOf(stored: { printed?: string }): Run {
  return Run.parse({ result: stored, printed: stored.printed ?? "" });
}

/** The sandbox may not write to the log, so its finished runs are entered here, whether or not anyone waited for them. */
export async function enterRuns(db: Queryable, who: Learner, store: Store): Promise<void> {
  type Row = { id: string; lessonId: string; at: Date; digest: string | null; files: SourceFile[]; body: object };
  const runs = await db.query<Row>(
    `SELECT sent.id, lesson_id AS "lessonId", sent.created_at AS at, digest, files, body
     FROM submissions sent
     JOIN artifacts run ON run.course_id = sent.course_id AND kind = 'attempt-run' AND key = sent.id::text
     WHERE sent.course_id = $1 AND learner = $2
       AND NOT EXISTS (SELECT 1 FROM progress WHERE course_id = $1 AND person = $2 AND id = to_json(sent.id)::text)
     ORDER BY sent.created_at`,
    [who.courseId, who.person],
  );
  for (const { id, lessonId, at, digest, files, body } of runs) {
    try {
      const work = { id, at: at.toISOString(), why: "check" as const, files, run: runOf(body) };
      await recordCheck(
        store,
        (await visitLesson(store, lessonId)).lesson,
        digest === null ? work : { ...work, digest },
      );
    } catch (error) {
      // The run waits while its lesson's files are damaged, since repairing them comes through here too.
      if (!(error instanceof UsageError)) throw error;
    }
  }
}
