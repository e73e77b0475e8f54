import { randomBytes, randomUUID } from "node:crypto";
import type { Course, CourseOptions } from "@coursewright/contracts";
import { commitToCourse, type Platform, type Queryable } from "@coursewright/platform";
import { Problem } from "../gateway/problem.ts";

export interface Claimed {
  owner: string;
  idempotencyKey: string | undefined;
  requestSha256: string;
}

/** The course that this key already made, if any. */
export async function earlierCourse(db: Queryable, claimed: Claimed): Promise<string | undefined> {
  const [row] = await db.query<{ id: string; sha256: string }>(
    "SELECT id, request_sha256 AS sha256 FROM courses WHERE owner = $1 AND idempotency_key = $2",
    [claimed.owner, claimed.idempotencyKey ?? null],
  );
  if (row && row.sha256 !== claimed.requestSha256) {
    throw new Problem(422, "That Idempotency-Key was used for a different request.");
  }
  return row?.id;
}

/** Stores the course with its first event. Of two requests that race with one key, both get the winner's id. */
export function createCourse(
  platform: Platform,
  options: CourseOptions,
  claimed: Claimed,
  firstEvent: "course.requested" | "probe.requested",
): Promise<string> {
  const { owner, idempotencyKey, requestSha256 } = claimed;
  const traceId = randomBytes(16).toString("hex");
  const { lane = "interactive" } = options;
  const course: Course = { id: randomUUID(), owner, lane, traceId, stopped: false, options };
  return commitToCourse(platform, course, async (tx, publish) => {
    const made = await tx.query(
      `INSERT INTO courses (id, owner, lane, trace_id, options, idempotency_key, request_sha256)
       VALUES ($1, $2, $3, $4, $5::text::json, $6, $7) ON CONFLICT DO NOTHING RETURNING 1`,
      [course.id, owner, course.lane, traceId, JSON.stringify(options), idempotencyKey ?? null, requestSha256],
    );
    if (made.length > 0) publish(firstEvent, {});
    return (await earlierCourse(tx, claimed)) ?? course.id;
  });
}
