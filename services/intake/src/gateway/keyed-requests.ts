import type { Queryable } from "@coursewright/platform";

export interface KeyedRequest {
  bodySha256: string;
  /** Null until it has been answered. */
  status: number | null;
  /** Null if the answer was not kept. */
  answer: string | null;
  ageMs: number;
}

/** Returns the earlier request with this id. If there is none, the caller now has the id to itself. */
export async function claimRequest(db: Queryable, id: string, bodySha256: string): Promise<KeyedRequest | undefined> {
  await db.query("DELETE FROM keyed_requests WHERE created_at < now() - interval '1 hour'");
  const claimed = await db.query(
    "INSERT INTO keyed_requests (id, body_sha256) VALUES ($1, $2) ON CONFLICT DO NOTHING RETURNING 1",
    [id, bodySha256],
  );
  if (claimed.length > 0) return undefined;
  const [earlier] = await db.query<KeyedRequest>(
    `SELECT body_sha256 AS "bodySha256", status, answer, (extract(epoch FROM now() - created_at) * 1000)::bigint AS "ageMs"
     FROM keyed_requests WHERE id = $1`,
    [id],
  );
  return earlier ?? claimRequest(db, id, bodySha256);
}

export async function keepAnswer(db: Queryable, id: string, status: number, answer: string | null): Promise<void> {
  await db.query("UPDATE keyed_requests SET status = $2, answer = $3 WHERE id = $1", [id, status, answer]);
}

export async function releaseRequest(db: Queryable, id: string): Promise<void> {
  await db.query("DELETE FROM keyed_requests WHERE id = $1", [id]);
}
