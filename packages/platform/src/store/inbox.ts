import { randomUUID } from "node:crypto";
import type { Envelope, ServiceName } from "@coursewright/contracts";
import type { Queryable } from "../database/database.ts";

/** One worker's right to handle one event. It lasts while it is renewed. */
export interface Lease {
  id: string;
  service: ServiceName;
  envelope: Envelope;
  tries: number;
  revivals: number;
  /** The newest event of the course when the lease began. */
  lastSeq: number;
}

const IN_MS = "now() + $4 * interval '1 millisecond'";

/** `busy`: another worker has it, or its retry is not due. `settled`: nothing is left to do. */
export async function takeLease(
  db: Queryable,
  service: ServiceName,
  eventId: string,
  leaseMs: number,
): Promise<Lease | "busy" | "settled"> {
  const id = randomUUID();
  const [taken] = await db.query<Omit<Lease, "id" | "service">>(
    `UPDATE inbox SET lease = $3, busy_until = ${IN_MS}, tries = tries + 1
     WHERE event_id = $1 AND service = $2 AND state = 'pending' AND (busy_until IS NULL OR busy_until <= now())
     RETURNING tries, revivals, (SELECT envelope FROM outbox WHERE id = $1),
       (SELECT max(seq) FROM outbox WHERE course_id = inbox.course_id) AS "lastSeq"`,
    [eventId, service, id, leaseMs],
  );
  if (taken) return { ...taken, id, service };
  const pending = await db.query("SELECT 1 FROM inbox WHERE event_id = $1 AND service = $2 AND state = 'pending'", [
    eventId,
    service,
  ]);
  return pending.length > 0 ? "busy" : "settled";
}

/** Changes the job only if this lease still holds it, and says whether it did. */
async function withLease(db: Queryable, lease: Lease, changes: string, params: unknown[]): Promise<boolean> {
  const changed = await db.query(
    `UPDATE inbox SET ${changes} WHERE event_id = $1 AND service = $2 AND lease = $3 RETURNING 1`,
    [lease.envelope.id, lease.service, lease.id, ...params],
  );
  return changed.length > 0;
}

export function renewLease(db: Queryable, lease: Lease, leaseMs: number): Promise<boolean> {
  return withLease(db, lease, `busy_until = ${IN_MS}`, [leaseMs]);
}

export function endJob(db: Queryable, lease: Lease, state: "done" | "parked" | "dead"): Promise<boolean> {
  return withLease(db, lease, "state = $4, lease = NULL, busy_until = NULL", [state]);
}

/** Gives the job back until `delayMs` from now. Unless `counts`, this try is not held against it. */
export function releaseJob(db: Queryable, lease: Lease, delayMs: number, counts: boolean): Promise<boolean> {
  return withLease(db, lease, `lease = NULL, busy_until = ${IN_MS}, published_at = now(), tries = tries - $5`, [
    delayMs,
    counts ? 0 : 1,
  ]);
}

export async function addDeadLetter(
  db: Queryable,
  letter: { service: ServiceName; eventId: string; message: Envelope; reason: string },
): Promise<void> {
  await db.query(
    "INSERT INTO dead_letters (service, event_id, message, reason) VALUES ($1, $2, $3::text::json, $4::text::json)",
    [letter.service, letter.eventId, JSON.stringify(letter.message), JSON.stringify(letter.reason)],
  );
}

/** Why the job for the course's event with this payload value died, if it did. For asides, which no event reports. */
export async function whyJobDied(
  db: Queryable,
  courseId: string,
  key: string,
  value: string,
): Promise<string | undefined> {
  const letters = await db.query<{ message: { payload: Record<string, unknown> }; reason: string }>(
    "SELECT message, reason FROM dead_letters JOIN outbox ON outbox.id = event_id WHERE course_id = $1",
    [courseId],
  );
  return letters.find(({ message }) => message.payload[key] === value)?.reason;
}

/** Makes a course's parked jobs and dead letters pending again, for the sweeper to publish. */
export async function reviveJobs(db: Queryable, courseId: string): Promise<void> {
  await db.query("DELETE FROM dead_letters USING outbox WHERE outbox.id = event_id AND course_id = $1", [courseId]);
  await db.query(
    `UPDATE inbox SET state = 'pending', tries = 0, revivals = revivals + (state = 'dead')::int, published_at = 'epoch'
     WHERE course_id = $1 AND state IN ('parked', 'dead')`,
    [courseId],
  );
}

/** Ends every lease. Only for a process that knows that no other worker is alive, and whose bus is empty. */
export async function reclaimJobs(db: Queryable): Promise<void> {
  await db.query(
    `UPDATE inbox SET tries = tries - (lease IS NOT NULL)::int, lease = NULL, busy_until = NULL, published_at = 'epoch'
     WHERE state = 'pending'`,
  );
}

/** The jobs that are queued or running, in one course or in all. */
export async function pendingJobs(db: Queryable, courseId?: string): Promise<{ lessonId: string | null }[]> {
  return db.query(
    `SELECT lesson_id AS "lessonId" FROM inbox JOIN outbox ON id = event_id
     WHERE state = 'pending' AND ($1::uuid IS NULL OR inbox.course_id = $1)`,
    [courseId ?? null],
  );
}
