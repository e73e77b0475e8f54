import { setTimeout as sleep } from "node:timers/promises";
import type { Queryable } from "@coursewright/platform";
import type { FastifyInstance, FastifyRequest } from "fastify";
import { z } from "zod";
import { claimRequest, keepAnswer, releaseRequest } from "./keyed-requests.ts";
import { Problem } from "./problem.ts";
import { sha256 } from "./tokens.ts";

export const IdempotencyKey = z.string().regex(/^[ -~]{1,200}$/, "must be 1 to 200 printable ASCII characters");

/** These come out the same however often they are sent. A course keeps its own key, for as long as it exists. */
const REPEATABLE = ["createCourse", "estimateCourse", "uploadFiles", "prepareDemo", "mergeProgress"];
/** The server keeps no token. */
const SECRET = ["createToken", "renewToken"];
/** The failures that may come after a change was made. Any other is a refusal, which changes nothing. */
const UNSURE = [500, 507];
/** A request that has had no answer for this long died with its gateway. */
const HANDLING_MS = 15_000;
const LOOK_EVERY_MS = 100;

function operationOf({ routeOptions }: FastifyRequest): string {
  return routeOptions.schema?.operationId ?? "";
}

/** A request that comes again with the same `Idempotency-Key` gets the first one's answer, and its route is not run. */
export function takeOnce(app: FastifyInstance, db: Queryable): void {
  const claims = new WeakMap<FastifyRequest, string>();

  app.addHook("preHandler", async (request, reply) => {
    const { method, url, owner, body, headers } = request;
    const key = headers["idempotency-key"];
    if (key === undefined || ["GET", "HEAD"].includes(method) || REPEATABLE.includes(operationOf(request))) return;
    const { error } = IdempotencyKey.safeParse(key);
    if (error) throw new Problem(400, `idempotency-key: ${error.issues[0]?.message}`);
    const id = sha256(JSON.stringify([owner, method, url, key]));
    const bodySha256 = sha256(JSON.stringify(body ?? null));

    for (; ; await sleep(LOOK_EVERY_MS)) {
      const earlier = await claimRequest(db, id, bodySha256);
      if (!earlier) return void claims.set(request, id);
      const { status, answer, ageMs } = earlier;
      if (earlier.bodySha256 !== bodySha256) {
        throw new Problem(422, "That Idempotency-Key was used for a different request.");
      }
      if (status === null && ageMs < HANDLING_MS) continue;
      if (status === null || UNSURE.includes(status)) {
        throw new Problem(
          409,
          "The server failed in the middle of this request, which may have taken effect. Look before you send it anew.",
        );
      }
      if (answer === null)
        throw new Problem(409, "The token was made, but its answer was lost. Renew it to get another.");
      return reply.code(status).type("application/json").send(answer);
    }
  });

  app.addHook("onSend", async (request, { statusCode }, payload) => {
    const id = claims.get(request);
    if (id === undefined) return;
    const isRefusal = statusCode >= 400 && !UNSURE.includes(statusCode);
    const answer = SECRET.includes(operationOf(request)) ? null : String(payload ?? "");
    await (isRefusal ? releaseRequest(db, id) : keepAnswer(db, id, statusCode, answer)).catch((error: unknown) =>
      request.log.warn({ err: error }, "could not keep an answer"),
    );
  });
}
