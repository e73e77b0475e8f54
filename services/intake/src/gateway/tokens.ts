import { createHash, randomBytes } from "node:crypto";
import { OPERATOR } from "@coursewright/contracts";
import type { Queryable } from "@coursewright/platform";
import { Problem } from "./problem.ts";

export function sha256(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}

export function newToken(): string {
  return `cw_${randomBytes(24).toString("hex")}`;
}

/** Stores a digest of the operator's token. With none given and none stored, makes one and returns it: the only time it is seen. */
export async function ensureOperatorToken(db: Queryable, given: string | undefined): Promise<string | undefined> {
  const token = given ?? newToken();
  const stored = await db.query(
    `INSERT INTO tokens (name, sha256) VALUES ($1, $2)
     ON CONFLICT (name) DO UPDATE SET sha256 = excluded.sha256 WHERE $3 RETURNING 1`,
    [OPERATOR, sha256(token), given !== undefined],
  );
  return given === undefined && stored.length > 0 ? token : undefined;
}

export function bearerOf(authorization: string | undefined): string | undefined {
  return /^Bearer +(\S+)$/i.exec(authorization ?? "")?.[1];
}

/** Nothing is cached, so a revocation holds on every gateway at once. */
export async function nameOf(db: Queryable, token: string | undefined): Promise<string | undefined> {
  if (token === undefined) return undefined;
  const valid = "SELECT name FROM tokens WHERE sha256 = $1 AND revoked_at IS NULL";
  return (await db.query<{ name: string }>(valid, [sha256(token)]))[0]?.name;
}

/** Why a token that has no name is refused. */
export async function refusalOf(db: Queryable, token: string | undefined): Promise<Problem> {
  if (token === undefined) return new Problem(401, "Send a token, as Authorization: Bearer TOKEN.");
  const known = await db.query("SELECT 1 FROM tokens WHERE sha256 = $1", [sha256(token)]);
  return new Problem(
    401,
    known.length > 0 ? "That token was revoked. Ask the operator for a new one." : "That token is not valid.",
  );
}
