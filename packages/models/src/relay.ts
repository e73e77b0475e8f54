import { setTimeout as sleep } from "node:timers/promises";
import type { RelayRequest, Role } from "@coursewright/contracts";
import { type Job, Park, type Queryable } from "@coursewright/platform";
import type { Engine, ModelRequest } from "./engines/engine.ts";
import { redactOwnKeys } from "./engines/redact-secrets.ts";
import { requestText } from "./engines/request-text.ts";

const LOOK_EVERY_MS = 150;
/** How long an answerer has before the request is offered to another. */
const LEASE = "10 minutes";

/** Leaves the request in its journal entry, and waits for someone outside to answer it. */
export function relayEngine(job: Job, entryId: string): Engine {
  return async (request, signal) => {
    await job.db.query("UPDATE journal SET relay_request = $2::text::json WHERE id = $1 AND call IS NULL", [
      entryId,
      JSON.stringify(request),
    ]);
    for (;;) {
      const [row] = await job.db.query<{ answer: { text: string } | null; stopped: boolean }>(
        "SELECT relay_answer AS answer, stopped FROM journal JOIN courses ON courses.id = course_id WHERE journal.id = $1",
        [entryId],
      );
      if (row?.answer) {
        const text = redactOwnKeys(row.answer.text, job.env);
        const usage = {
          input: estimateTokens(requestText(request)),
          output: estimateTokens(text),
          cacheRead: 0,
          cacheWrite: 0,
        };
        return { text, stop: "done", detail: "relayed", usage };
      }
      if (!row || row.stopped) throw new Park("You stopped this build.");
      if (signal.aborted) throw new Park(`Nobody answered ${request.step}. Answer it with learn relay next.`);
      await sleep(LOOK_EVERY_MS, undefined, { signal: job.stopping });
    }
  };
}

function estimateTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / 4);
}

/** Leases the oldest open request among the owner's courses, and a batch's last. */
export async function leaseRelayRequest(
  db: Queryable,
  filter: { owner: string; roles: Role[] | undefined; courseId: string | undefined },
): Promise<RelayRequest | undefined> {
  const [row] = await db.query<{ id: string; courseId: string; role: Role; request: ModelRequest }>(
    `UPDATE journal SET relay_leased_until = now() + interval '${LEASE}' WHERE id = (
       SELECT journal.id FROM journal JOIN courses ON courses.id = course_id
       WHERE relay_request IS NOT NULL AND relay_answer IS NULL AND coalesce(relay_leased_until, 'epoch') < now()
         AND owner = $1 AND NOT stopped AND ($2::text[] IS NULL OR role = ANY($2)) AND ($3::uuid IS NULL OR course_id = $3)
       ORDER BY lane = 'batch', journal.created_at LIMIT 1 FOR UPDATE OF journal SKIP LOCKED)
     RETURNING id, course_id AS "courseId", role, relay_request AS request`,
    [filter.owner, filter.roles ?? null, filter.courseId ?? null],
  );
  if (!row) return undefined;
  const { id, courseId, role, request } = row;
  const { step, instruction, input, schema } = request;
  return { id, courseId, role, step, instruction, context: input, schema: { ...schema }, text: requestText(request) };
}

/** An answer is final. One that does not fit the schema brings a new request that says why. */
export async function answerRelayRequest(
  db: Queryable,
  owner: string,
  id: string,
  text: string,
): Promise<"taken" | "answered" | "unknown"> {
  const owned = "journal.id = $1 AND course_id IN (SELECT id FROM courses WHERE owner = $2)";
  const taken = await db.query(
    `UPDATE journal SET relay_answer = $3::text::json WHERE ${owned} AND relay_request IS NOT NULL AND relay_answer IS NULL RETURNING 1`,
    [id, owner, JSON.stringify({ text })],
  );
  if (taken.length > 0) return "taken";
  return (await db.query(`SELECT 1 FROM journal WHERE ${owned}`, [id, owner])).length > 0 ? "answered" : "unknown";
}
