import { randomBytes, randomUUID } from "node:crypto";
import { type Course, type CourseOptions, standingOf } from "@coursewright/contracts";
import { commitToCourse, lock, type Platform, pendingJobs, type Queryable } from "@coursewright/platform";
import { Problem } from "../gateway/problem.ts";
import { buildHistory } from "./build-history.ts";

export interface Claimed {
  owner: string;
  idempotencyKey: string | undefined;
  requestSha256: string;
}

/** The course that this request already made, if any. A key says which requests are the same; with none, the body does. */
export async function earlierCourse(db: Queryable, claimed: Claimed): Promise<string | undefined> {
  if (claimed.idempotencyKey === undefined) return twinUnderWay(db, claimed);
  const [row] = await db.query<{ id: string; sha256: string }>(
    "SELECT id, request_sha256 AS sha256 FROM courses WHERE owner = $1 AND idempotency_key = $2",
    [claimed.owner, claimed.idempotencyKey],
  );
  if (row && row.sha256 !== claimed.requestSha256) {
    throw new Problem(422, "That Idempotency-Key was used for a different request.");
  }
  return row?.id;
}

async function twinUnderWay(db: Queryable, { owner, requestSha256 }: Claimed): Promise<string | undefined> {
  const [twin] = await db.query<{ id: string }>(
    "SELECT id FROM courses WHERE owner = $1 AND request_sha256 = $2 ORDER BY created_at DESC LIMIT 1",
    [owner, requestSha256],
  );
  if (!twin) return undefined;
  // A probe has no event that ends it, so its jobs say whether it goes on.
  const isWorking = (await pendingJobs(db, twin.id)).length > 0;
  const { status } = standingOf(await buildHistory(db, twin.id));
  return status === "waiting" || (status === "building" && isWorking) ? twin.id : undefined;
}

/** Stores the course with its first event. Of two same requests that race, both get the winner's id. */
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
    await lock(tx, `requests ${owner}`);
    const earlier = await earlierCourse(tx, claimed);
    if (earlier !== undefined) return earlier;
    await tx.query(
      `INSERT INTO courses (id, owner, lane, trace_id, options, idempotency_key, request_sha256)
       VALUES ($1, $2, $3, $4, $5::text::json, $6, $7)`,
      [course.id, owner, course.lane, traceId, JSON.stringify(options), idempotencyKey ?? null, requestSha256],
    );
    publish(firstEvent, {});
    return course.id;
  });
}
