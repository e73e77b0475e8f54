import type { Lane } from "@coursewright/contracts";
import pLimit from "p-limit";
import { type Database, refuseNesting } from "../database/database.ts";
import type { Platform } from "../platform.ts";

const BATCH_SHARE = 0.75;
const BATCH_STATEMENTS = 2;

/**
 * How far a lane may fill something that is shared, counting what every lane has of it. The rest is free for a person
 * at once, and while they use more, the batch gets nothing back. A limit of 1 cannot be split.
 */
export function shareOf(lane: Lane, limit: number): number {
  return lane === "batch" ? Math.max(1, Math.floor(limit * BATCH_SHARE)) : limit;
}

/** By database, so that the services in one process share a queue. */
const narrowed = new WeakMap<Database, Database>();

/** Batch work queues for the database among itself, so a person's statement waits behind two of its at most. */
export function inLane(platform: Platform, lane: Lane): Platform {
  if (lane !== "batch") return platform;
  const db = narrowed.get(platform.db) ?? narrow(platform.db);
  narrowed.set(platform.db, db);
  return { ...platform, db };
}

function narrow(db: Database): Database {
  const inTurn = pLimit(BATCH_STATEMENTS);
  return refuseNesting({
    query: <Row>(sql: string, params?: unknown[]) => inTurn(() => db.query<Row>(sql, params)),
    transaction: (work) => inTurn(() => db.transaction(work)),
    close: () => db.close(),
  });
}
