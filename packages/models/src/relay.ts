import { questionOfStep, type RelayRequest, type Role } from "@coursewright/contracts";
import { type Job, Park, type Platform, Postpone, type Queryable, wakeJobs } from "@coursewright/platform";
import type { Engine, ModelRequest } from "./engines/engine.ts";
import { redactOwnKeys } from "./engines/redact-secrets.ts";
import { requestText } from "./engines/request-text.ts";

/** How long an answerer has before the request is offered to another. */
const LEASE = "10 minutes";
/** How long a request waits before its course is paused. */
export const RELAY_WAIT_MS = 7 * 86_400_000;

/** A course's owner answers its relayed requests, and so would read a member's question and files. */
export async function refuseMembersQuestion({ db }: Job, step: string): Promise<void> {
  const question = questionOfStep(step);
  if (question && (await db.query("SELECT 1 FROM member_questions WHERE id = $1", [question])).length > 0) {
    throw new Park("This course uses the relay engine, whose requests its owner reads, so your question was not sent.");
  }
}

/** Leaves the request in its journal entry. Until someone outside has answered it, the job waits in the database. */
export async function requireAnswer({ db }: Job, entryId: string, request: ModelRequest): Promise<void> {
  const [open] = await db.query<{ waitedMs: number }>(
    `UPDATE journal SET relay_request = $2::text::json, sent_at = coalesce(sent_at, now())
     WHERE id = $1 AND call IS NULL AND relay_answer IS NULL
     RETURNING (extract(epoch FROM now() - sent_at) * 1000)::bigint AS "waitedMs"`,
    [entryId, JSON.stringify(request)],
  );
  if (!open) return;
  if (open.waitedMs < RELAY_WAIT_MS) throw new Postpone("A relayed request waits.", RELAY_WAIT_MS - open.waitedMs);
  await db.query("UPDATE journal SET sent_at = NULL WHERE id = $1", [entryId]);
  throw new Park(`Nobody answered ${request.step}. Answer it with learn relay next, and then run learn resume.`);
}

/** Gives the answer that `requireAnswer` found. */
export function relayEngine(job: Job, entryId: string): Engine {
  return async (request) => {
    const [row] = await job.db.query<{ answer: { text: string } | null }>(
      "SELECT relay_answer AS answer FROM journal WHERE id = $1",
      [entryId],
    );
    if (!row?.answer) throw new Postpone("Another worker has taken the answer.");
    const text = redactOwnKeys(row.answer.text, job.env);
    const usage = {
      input: estimateTokens(requestText(request)),
      output: estimateTokens(text),
      cacheRead: 0,
      cacheWrite: 0,
    };
    return { text, stop: "done", detail: "relayed", usage };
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
         AND event_id IN (SELECT event_id FROM inbox WHERE state IN ('pending', 'parked'))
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
  platform: Platform,
  owner: string,
  id: string,
  text: string,
): Promise<"taken" | "answered" | "unknown"> {
  const { db } = platform;
  const owned = "journal.id = $1 AND course_id IN (SELECT id FROM courses WHERE owner = $2)";
  const [taken] = await db.query<{ event_id: string }>(
    `UPDATE journal SET relay_answer = $3::text::json WHERE ${owned} AND relay_request IS NOT NULL AND relay_answer IS NULL
     RETURNING event_id`,
    [id, owner, JSON.stringify({ text })],
  );
  if (taken) {
    await wakeJobs(platform, taken);
    return "taken";
  }
  return (await db.query(`SELECT 1 FROM journal WHERE ${owned}`, [id, owner])).length > 0 ? "answered" : "unknown";
}
