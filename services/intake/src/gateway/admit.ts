import type { Queryable } from "@coursewright/platform";
import rateLimit from "@fastify/rate-limit";
import type { FastifyInstance, FastifyRequest } from "fastify";
import { TooMany } from "./problem.ts";
import { bearerOf, nameOf, refusalOf } from "./tokens.ts";

const MINUTE_MS = 60_000;
/** A token this long cannot be guessed, so others' failures from the same address need not lock it out. */
const UNGUESSABLE_CHARS = 32;

/** Each gateway counts for itself, in memory. */
export interface RateLimits {
  requestsPerMinute: number;
  failuresPerMinute: number;
}

type Count = Awaited<ReturnType<ReturnType<FastifyInstance["createRateLimit"]>>>;

function refuseOver(count: Count, what: string): void {
  if (count.isAllowed || !count.isExceeded) return;
  const seconds = Math.max(1, count.ttlInSeconds);
  throw new TooMany(`Over the limit of ${count.max.toLocaleString("en-US")} ${what}. Wait ${seconds} s.`, seconds);
}

/** Returns the step that names a request's caller, or refuses it. */
export async function admission(
  app: FastifyInstance,
  db: Queryable,
  limits: RateLimits,
): Promise<(request: FastifyRequest) => Promise<void>> {
  await app.register(rateLimit, { global: false, timeWindow: MINUTE_MS });
  const failures = app.createRateLimit({ max: limits.failuresPerMinute });
  const requests = app.createRateLimit({ max: limits.requestsPerMinute, keyGenerator: ({ owner }) => owner });

  return async (request) => {
    const token = bearerOf(request.headers.authorization);
    const name = await nameOf(db, token);
    // While an address is over its limit, a right guess must look like a wrong one.
    if (name === undefined || (token?.length ?? 0) < UNGUESSABLE_CHARS) {
      const count = await failures(request, { increment: name === undefined });
      refuseOver(count, "failed sign-ins a minute from one address");
    }
    if (name === undefined) throw await refusalOf(db, token);
    request.owner = name;
    refuseOver(await requests(request), "requests a minute with one token");
  };
}
