import { randomUUID } from "node:crypto";
import type { RecordedCall, Role, Settle } from "@coursewright/contracts";
import type { Job, Queryable } from "@coursewright/platform";
import type { Failure } from "./back-off.ts";

/** How a call that has no reply yet is faring. */
interface Faring {
  failure: Failure | null;
  /** How long until the next try is due. */
  retryInMs: number;
}

export interface JournalEntry extends Faring {
  id: string;
  sends: number;
  openHold: string | null;
  call: RecordedCall | null;
  unsettled: Settle | null;
}

/** A stop ends a back-off, and a resume starts the count of tries anew. */
const FAILURE = `CASE WHEN failure IS NOT NULL AND NOT (SELECT stopped FROM courses WHERE id = journal.course_id) AND NOT EXISTS (
    SELECT 1 FROM outbox WHERE course_id = journal.course_id AND name = 'course.resumed' AND created_at > failed_at
  ) THEN failure END AS failure, ${msSince("failed_at")} AS "failedMs"`;

type Failed = { failure: Failure | null; failedMs: number };

function msSince(column: string): string {
  return `(extract(epoch FROM now() - ${column}) * 1000)::bigint`;
}

function retryInMs({ failure, failedMs }: Failed): number {
  return failure ? failure.waitMs - failedMs : 0;
}

/** Returns the step's entry, making it if this is the first time. */
export async function openEntry({ db, course, eventId }: Job, step: string, role: Role): Promise<JournalEntry> {
  const [entry] = await db.query<Omit<JournalEntry, "retryInMs"> & Failed>(
    `INSERT INTO journal (id, course_id, step, role, event_id) VALUES ($1, $2, $3, $4, $5)
     ON CONFLICT (course_id, step) DO UPDATE SET role = excluded.role, event_id = excluded.event_id
     RETURNING id, sends, open_hold AS "openHold", call, unsettled, ${FAILURE}`,
    [randomUUID(), course.id, step, role, eventId],
  );
  if (!entry) throw new Error(`Could not journal ${step}.`);
  return { ...entry, retryInMs: retryInMs(entry) };
}

/** Returns false if another worker sent the request first: one hold never covers two sends. */
export async function markSent(db: Queryable, id: string, sends: number, holdId: string): Promise<boolean> {
  const marked = await db.query(
    `UPDATE journal SET sends = sends + 1, open_hold = $3, sent_at = now(), relay_request = NULL
     WHERE id = $1 AND sends = $2 AND call IS NULL RETURNING 1`,
    [id, sends, holdId],
  );
  return marked.length > 0;
}

/** The first reply stands. Returns whether this was it. */
export async function journalReply(
  db: Queryable,
  id: string,
  call: RecordedCall,
  unsettled: Settle | null,
): Promise<boolean> {
  const written = await db.query(
    `UPDATE journal SET call = $2::text::json, unsettled = $3::text::json, open_hold = NULL, relay_request = NULL, relay_answer = NULL
     WHERE id = $1 AND call IS NULL RETURNING 1`,
    [id, JSON.stringify(call), unsettled && JSON.stringify(unsettled)],
  );
  return written.length > 0;
}

export async function markSettled(db: Queryable, id: string, holdId: string): Promise<void> {
  await db.query(
    `UPDATE journal SET open_hold = nullif(open_hold, $2),
       unsettled = CASE WHEN unsettled->>'holdId' = $2 THEN NULL ELSE unsettled END
     WHERE id = $1`,
    [id, holdId],
  );
}

export async function markFailed(db: Queryable, id: string, failure: Failure): Promise<void> {
  await db.query("UPDATE journal SET failure = $2::text::json, failed_at = now() WHERE id = $1", [
    id,
    JSON.stringify(failure),
  ]);
}

/** Whether the course is gone, or was stopped when the call had been out for `slowMs` and is resumed. */
export async function isAbandoned(db: Queryable, id: string, slowMs: number): Promise<boolean> {
  const wanted = await db.query(
    `SELECT 1 FROM journal JOIN courses ON courses.id = course_id WHERE journal.id = $1 AND (stopped OR NOT EXISTS (
       SELECT 1 FROM outbox WHERE course_id = courses.id AND name = 'course.stopped'
         AND created_at > sent_at + $2 * interval '1 millisecond'))`,
    [id, slowMs],
  );
  return wanted.length === 0;
}

/** The build's calls that have no reply yet. `silentMs` is set while one is with the provider. */
export async function openCalls(db: Queryable, courseId: string): Promise<(Faring & { silentMs: number | null })[]> {
  const rows = await db.query<Failed & { silentMs: number | null }>(
    `SELECT ${FAILURE}, CASE WHEN open_hold IS NOT NULL THEN ${msSince("sent_at")} END AS "silentMs"
     FROM journal WHERE course_id = $1 AND call IS NULL AND step NOT LIKE 'tutor/%'
       AND event_id IN (SELECT event_id FROM inbox WHERE course_id = $1 AND state = 'pending')`,
    [courseId],
  );
  return rows.map((row) => ({ ...row, retryInMs: retryInMs(row) }));
}

/** Every reply that the course has had, by step. */
export async function journaledCalls(db: Queryable, courseId: string): Promise<RecordedCall[]> {
  const rows = await db.query<{ call: RecordedCall }>(
    `SELECT call FROM journal WHERE course_id = $1 AND call IS NOT NULL ORDER BY step COLLATE "C"`,
    [courseId],
  );
  return rows.map(({ call }) => call);
}
