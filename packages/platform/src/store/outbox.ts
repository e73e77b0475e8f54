import { randomUUID } from "node:crypto";
import {
  type Course,
  type Envelope,
  EVENT_VERSION,
  EVENTS,
  type EventName,
  lessonIdOf,
  type NamedEvent,
  type Payload,
  WAITED_FOR,
} from "@coursewright/contracts";
import { lock, type Queryable, type Transaction } from "../database/database.ts";
import type { Platform } from "../platform.ts";
import { currentTraceparent, rootTraceparent } from "../telemetry/span.ts";
import { markWoken } from "./inbox.ts";

/** `person` is whose turn at the workers the event's jobs take, if not the owner's. */
export type Publish = <Name extends EventName>(name: Name, payload: Payload<Name>, person?: string) => void;
export type PastEvent = NamedEvent & { seq: number; at: Date };

const FIRST_EVENTS: EventName[] = ["course.requested", "probe.requested"];
/** After these, whatever a job was waiting for may no longer matter. */
const WAKING_EVENTS: EventName[] = ["course.stopped", "course.resumed"];

/**
 * Runs `work` in one transaction under the course's lock. The events that it publishes are stored in that transaction,
 * then sent. If sending fails, the sweeper sends them. The lock also keeps a course's history in commit order.
 */
export async function commitToCourse<Result>(
  { db, bus, log, tracer }: Platform,
  course: Course,
  work: (tx: Transaction, publish: Publish) => Promise<Result>,
): Promise<Result> {
  const events: { envelope: Envelope; person: string }[] = [];
  const result = await db.transaction(async (tx) => {
    await lock(tx, `course ${course.id}`);
    const outcome = await work(tx, (name, payload, person = course.owner) =>
      events.push({ envelope: envelopeFor(course, name, payload), person }),
    );
    for (const { envelope, person } of events) await store(tx, envelope, person);
    return outcome;
  });
  const envelopes = events.map(({ envelope }) => envelope);
  if (envelopes.some(({ name }) => FIRST_EVENTS.includes(name))) {
    const attributes = { "coursewright.course_id": course.id, "coursewright.lane": course.lane };
    tracer?.root({ name: "course", kind: "server", attributes }, rootTraceparent(course.traceId));
  }
  await Promise.all(envelopes.map((envelope) => bus.publish(envelope, envelope.id))).catch((error: unknown) =>
    log.warn({ err: error, courseId: course.id }, "could not publish; the sweeper will"),
  );
  return result;
}

function envelopeFor(course: Course, name: EventName, payload: unknown): Envelope {
  return {
    id: randomUUID(),
    version: EVENT_VERSION,
    name,
    courseId: course.id,
    owner: course.owner,
    lane: WAITED_FOR.includes(name) ? "interactive" : course.lane,
    traceparent: currentTraceparent() ?? rootTraceparent(course.traceId),
    payload: EVENTS[name].payload.parse(payload),
  };
}

async function store(tx: Transaction, envelope: Envelope, person: string): Promise<void> {
  const { id, courseId, name, lane, payload } = envelope;
  if (WAKING_EVENTS.includes(name)) await markWoken(tx, { course_id: courseId });
  await tx.query(
    "INSERT INTO outbox (id, course_id, name, lesson_id, envelope) VALUES ($1, $2, $3, $4, $5::text::json)",
    [id, courseId, name, lessonIdOf(payload), JSON.stringify(envelope)],
  );
  for (const service of EVENTS[name].to) {
    await tx.query("INSERT INTO inbox (event_id, service, course_id, person, lane) VALUES ($1, $2, $3, $4, $5)", [
      id,
      service,
      courseId,
      person,
      lane,
    ]);
  }
}

/** The course's events after `afterSeq`, oldest first. */
export async function historyOf(
  db: Queryable,
  courseId: string,
  afterSeq = 0,
  except: EventName[] = [],
): Promise<PastEvent[]> {
  const rows = await db.query<{ seq: number; at: Date; envelope: Envelope }>(
    "SELECT seq, created_at AS at, envelope FROM outbox WHERE course_id = $1 AND seq > $2 AND name <> ALL($3) ORDER BY seq",
    [courseId, afterSeq, except],
  );
  return rows.map(({ seq, at, envelope: { name, payload } }) => ({ seq, at, name, payload }) as PastEvent);
}
