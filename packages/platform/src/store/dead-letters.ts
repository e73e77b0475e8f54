import { randomUUID } from "node:crypto";
import { ASIDES, type DeadLetter, type EventName, type ServiceName } from "@coursewright/contracts";
import { readEnvelope } from "../bus/read-envelope.ts";
import type { Queryable } from "../database/database.ts";
import type { Platform } from "../platform.ts";
import { loadCourse } from "./courses.ts";
import { commitToCourse } from "./outbox.ts";

const EXCERPT_CHARS = 200;

interface Row {
  id: number;
  service: ServiceName;
  at: Date;
  reason: string;
  eventId: string | null;
  event: EventName | null;
  courseId: string | null;
  lessonId: string | null;
  owner: string | null;
  /** Only of a message that could not be read. */
  text: string | null;
}

const SELECT = `
  SELECT dead_letters.id, service, dead_letters.created_at AS at, reason, event_id AS "eventId", name AS event,
    course_id AS "courseId", lesson_id AS "lessonId", owner, CASE WHEN event_id IS NULL THEN message END AS text
  FROM dead_letters LEFT JOIN outbox ON outbox.id = event_id LEFT JOIN courses ON courses.id = course_id`;

/** Keeps a message that this release cannot read, whole, and once however often it comes. */
export async function keepRefused(db: Queryable, service: ServiceName, text: string, reason: string): Promise<void> {
  await db.query(
    `INSERT INTO dead_letters (service, message, reason) SELECT $1, $2::text::json, $3::text::json
     WHERE NOT EXISTS (SELECT 1 FROM dead_letters WHERE service = $1 AND event_id IS NULL AND message::text = $2)`,
    [service, JSON.stringify(text), JSON.stringify(reason)],
  );
}

/** Oldest first. */
export async function listDeadLetters(db: Queryable, afterId: number, limit: number): Promise<DeadLetter[]> {
  const rows = await db.query<Row>(`${SELECT} WHERE dead_letters.id > $1 ORDER BY 1 LIMIT $2`, [afterId, limit]);
  return rows.map(({ at, text, ...rest }) => ({
    ...rest,
    at: at.toISOString(),
    excerpt: text?.slice(0, EXCERPT_CHARS).toWellFormed() ?? null,
  }));
}

/** Returns whether there was such a letter. A course's job stays dead, and resuming the course still revives it. */
export async function discardDeadLetter(db: Queryable, id: number): Promise<boolean> {
  return (await db.query("DELETE FROM dead_letters WHERE id = $1 RETURNING 1", [id])).length > 0;
}

export type Retry = "retried" | "unknown" | { refusal: string };

/**
 * A job that failed its course or its lesson is retried by resuming the course, which revives its other dead and parked
 * jobs too.
 */
export async function retryDeadLetter(platform: Platform, id: number): Promise<Retry> {
  const { db, bus } = platform;
  const [letter] = await db.query<Row>(`${SELECT} WHERE dead_letters.id = $1`, [id]);
  if (!letter) return "unknown";
  if (letter.text !== null) {
    const read = readEnvelope(letter.text);
    if ("refusal" in read) return read;
    await bus.publish(read.envelope, randomUUID());
    await discardDeadLetter(db, id);
    return "retried";
  }

  const course = letter.courseId === null ? undefined : await loadCourse(db, letter.courseId);
  if (!course) return "unknown";
  return commitToCourse(platform, course, async (tx, publish): Promise<Retry> => {
    if ((await loadCourse(tx, course.id))?.stopped) {
      return { refusal: "Its owner has stopped the course. Resuming the course retries it." };
    }
    if (!(await discardDeadLetter(tx, id))) return "unknown";
    if (letter.event !== null && ASIDES.includes(letter.event)) {
      await tx.query(
        `UPDATE inbox SET state = 'pending', tries = 0, revivals = revivals + 1, published_at = 'epoch'
         WHERE event_id = $1 AND service = $2 AND state = 'dead'`,
        [letter.eventId, letter.service],
      );
    } else publish("course.resumed", {});
    return "retried";
  });
}
