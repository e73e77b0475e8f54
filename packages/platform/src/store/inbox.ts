import { randomUUID } from "node:crypto";
import { ASIDES, type Envelope, type ServiceName } from "@coursewright/contracts";
import type { Queryable } from "../database/database.ts";

/** One worker's right to handle one event. It lasts while it is renewed. */
export interface Lease {
  id: string;
  service: ServiceName;
  envelope: Envelope;
  /** Whose turn at the workers it takes. */
  person: string;
  isRevoked: boolean;
  tries: number;
  revivals: number;
  /** The newest event of the course when the lease began. */
  lastSeq: number;
}

const IN_MS = "now() + $4 * interval '1 millisecond'";
const IS_REVOKED = "EXISTS (SELECT 1 FROM tokens WHERE name = person AND revoked_at IS NOT NULL)";

/** A job that `shelveJob` put away. The sweeper publishes it when it is due. */
export const SHELVED = "(lease IS NULL AND published_at = 'epoch' AND coalesce(busy_until, 'epoch') > now())";

/**
 * `busy`: another worker has it, or its retry is not due. `settled`: this delivery has nothing left to do. The leases
 * in `held` are in use though they may have run out, as after the database was away or the machine slept.
 */
export async function takeLease(
  db: Queryable,
  service: ServiceName,
  eventId: string,
  leaseMs: number,
  held: string[] = [],
): Promise<Lease | "busy" | "settled"> {
  const id = randomUUID();
  const [taken] = await db.query<Omit<Lease, "id" | "service">>(
    `UPDATE inbox SET lease = $3, busy_until = ${IN_MS}, tries = tries + 1, woken = false
     WHERE event_id = $1 AND service = $2 AND state = 'pending' AND (busy_until IS NULL OR busy_until <= now())
       AND (lease IS NULL OR lease <> ALL($5::uuid[]))
     RETURNING person, ${IS_REVOKED} AS "isRevoked", tries, revivals, (SELECT envelope FROM outbox WHERE id = $1),
       (SELECT max(seq) FROM outbox WHERE course_id = inbox.course_id) AS "lastSeq"`,
    [eventId, service, id, leaseMs, held],
  );
  if (taken) return { ...taken, id, service };
  const pending = await db.query(
    `SELECT 1 FROM inbox WHERE event_id = $1 AND service = $2 AND state = 'pending' AND NOT ${SHELVED}`,
    [eventId, service],
  );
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

/** Says whether the job should go on: not if another worker has it, or its person's token was revoked. */
export async function renewLease(db: Queryable, lease: Lease, leaseMs: number): Promise<boolean> {
  const [job] = await db.query<{ isRevoked: boolean }>(
    `UPDATE inbox SET busy_until = ${IN_MS} WHERE event_id = $1 AND service = $2 AND lease = $3
     RETURNING ${IS_REVOKED} AS "isRevoked"`,
    [lease.envelope.id, lease.service, lease.id, leaseMs],
  );
  return job?.isRevoked === false;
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

/** Puts the job away until `delayMs` from now. Returns false, and keeps the lease, if it was woken while it ran. */
export async function shelveJob(db: Queryable, lease: Lease, delayMs: number): Promise<boolean> {
  const shelved = await db.query(
    `UPDATE inbox SET lease = NULL, busy_until = ${IN_MS}, published_at = 'epoch', tries = tries - 1
     WHERE event_id = $1 AND service = $2 AND lease = $3 AND NOT woken RETURNING 1`,
    [lease.envelope.id, lease.service, lease.id, delayMs],
  );
  return shelved.length > 0;
}

export type WhichJobs = { course_id: string } | { event_id: string } | { person: string };

/** Makes jobs due. Returns the services that have any. */
export async function markWoken(db: Queryable, which: WhichJobs): Promise<Set<ServiceName>> {
  const woken = await db.query<{ service: ServiceName }>(
    `UPDATE inbox SET woken = true, busy_until = CASE WHEN lease IS NOT NULL THEN busy_until END,
       published_at = CASE WHEN lease IS NULL AND busy_until > now() THEN 'epoch' ELSE published_at END
     WHERE ${Object.keys(which)[0]} = $1 AND state = 'pending' RETURNING service`,
    Object.values(which),
  );
  return new Set(woken.map(({ service }) => service));
}

/**
 * Gives up what is left of the work on these lessons, or with null, of the work that is on no lesson. A job that is
 * running loses its lease, and commits nothing.
 */
export async function dropJobs(db: Queryable, courseId: string, lessonIds: string[] | null): Promise<void> {
  const events = "SELECT id FROM outbox WHERE course_id = $1 AND coalesce(lesson_id, '') = ANY($2) AND name <> ALL($3)";
  const params = [courseId, lessonIds ?? [""], ASIDES];
  await db.query(`DELETE FROM dead_letters WHERE event_id IN (${events})`, params);
  await db.query(
    `UPDATE inbox SET state = 'done', lease = NULL, busy_until = NULL WHERE state <> 'done' AND event_id IN (${events})`,
    params,
  );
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
