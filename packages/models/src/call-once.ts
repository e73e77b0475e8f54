import { setTimeout as sleep } from "node:timers/promises";
import { NO_USAGE, type RecordedCall, type Settle } from "@coursewright/contracts";
import { GiveUp, type Job, loadCourse, Park, wholeSetting } from "@coursewright/platform";
import { castFor } from "./cast.ts";
import { engineFor } from "./engine-for.ts";
import { EngineError, type ModelRequest } from "./engines/engine.ts";
import { reserve, settle } from "./holds.ts";
import { journalReply, markSent, markSettled, openEntry } from "./journal.ts";
import { observeCalls } from "./observe-calls.ts";
import { type Prompt, sha256 } from "./prompt.ts";
import { recordedCall } from "./replay.ts";

type Turn = Omit<ModelRequest, "model" | "maxPrice">;
type Purpose = Pick<Prompt<unknown>, "role" | "optional">;

const FAILURES = { transient: 6, "rate-limit": 20 };
/** Tokens that a provider may add around our text. */
const FRAMING_TOKENS = 1000;
const JOURNAL_TRIES = 120;
const RELAY_WAIT_MS = 7 * 86_400_000;

/** Returns the step's reply: from the journal if it is there, else bought, journaled and then settled. */
export async function callOnce(job: Job, purpose: Purpose, turn: Turn): Promise<RecordedCall> {
  const requestSha256 = sha256(JSON.stringify([turn.instruction, turn.input, turn.schema]));
  const failures = { transient: 0, "rate-limit": 0 };
  let lastCost: Settle | undefined;

  for (;;) {
    const entry = await openEntry(job.db, job.course.id, turn.step, purpose.role).catch(async (error: unknown) => {
      // A deleted course takes its journal with it, so nobody else will settle this hold.
      if (lastCost && !(await loadCourse(job.db, job.course.id))) await settle(job, lastCost);
      throw error;
    });
    // A hold that is open with no reply belongs to a worker that died. The provider may have billed it, so it is spent.
    const owed = entry.unsettled ?? (entry.openHold === null ? null : { holdId: entry.openHold, usage: null });
    if (owed) {
      await settle(job, owed);
      await markSettled(job.db, entry.id, owed.holdId);
    }
    if (entry.call) return entry.call;

    const kept = job.course.options.engine === "replay" ? undefined : await recordedCall(job, turn.step);
    if (kept?.requestSha256 === requestSha256) {
      await journalReply(job.db, entry.id, kept, null);
      continue;
    }

    try {
      lastCost = await buy(job, purpose, turn, { entryId: entry.id, sends: entry.sends, requestSha256 });
    } catch (error) {
      if (!(error instanceof EngineError)) throw error;
      job.stopping.throwIfAborted();
      job.log.warn({ step: turn.step, fault: error.fault, reason: error.message }, "model call failed");
      if (error.fault === "needs-user") throw new Park(error.message);
      if (error.fault === "rejected") throw new GiveUp(error.message);
      if (++failures[error.fault] >= FAILURES[error.fault]) {
        throw new Park(`The provider keeps failing, so the build waits for you to try later. ${error.message}`);
      }
      // After a rate limit the meter does the waiting, for every replica.
      if (error.fault === "transient") {
        await sleep(error.retryAfterMs ?? backOffMs(job, failures.transient), undefined, { signal: job.stopping });
      }
    }
  }
}

function backOffMs(job: Job, failures: number): number {
  return (wholeSetting(job.env, "LEARN_RETRY_MS", 60_000) ?? 1000) * 2 ** (failures - 1) * (1 + Math.random() / 2);
}

/** A reply that is paid for exists only in this process until it is journaled, so it waits out a database's restart. */
async function patiently(job: Job, write: () => Promise<boolean>): Promise<boolean> {
  for (let tries = 1; ; tries++) {
    try {
      return await write();
    } catch (error) {
      if (tries === JOURNAL_TRIES) throw error;
      if (tries === 1) job.log.warn({ err: error }, "could not journal a reply; keeping it");
      await sleep(backOffMs(job, 1), undefined, { signal: job.cancelled });
    }
  }
}

/** Returns what this worker spent of its hold. */
async function buy(
  job: Job,
  { role, optional = false }: Purpose,
  turn: Turn,
  at: { entryId: string; sends: number; requestSha256: string },
): Promise<Settle> {
  const cast = castFor(job.course.options, job.env);
  const choice = cast[role];
  const engine = observeCalls(await engineFor(job, choice.engine, at.entryId), choice.engine, role);
  const isRelay = choice.engine === "relay";
  const timeoutMs = isRelay ? RELAY_WAIT_MS : (wholeSetting(job.env, "LEARN_MODEL_TIMEOUT_MS", 86_400_000) ?? 600_000);
  // The same send of the same request gets the same hold, however often the job starts over before it is sent.
  const holdId = `${at.entryId}/${at.sends}/${sha256(JSON.stringify([choice, at.requestSha256, turn.maxOutputTokens])).slice(0, 8)}`;

  const { model, price } = await reserve(job, {
    holdId,
    courseId: job.course.id,
    step: turn.step,
    role,
    lessonId: job.lessonId,
    optional,
    cast,
    // No tokenizer makes more than one token of a byte.
    inputTokens: Buffer.byteLength(turn.instruction + turn.input + JSON.stringify(turn.schema)) + FRAMING_TOKENS,
    outputTokens: turn.maxOutputTokens,
    lifetimeMs: timeoutMs + 5000,
  });
  // A relayed request outlives its worker, so nothing is lost with one.
  if (!isRelay && !(await markSent(job.db, at.entryId, at.sends, holdId))) return { holdId, usage: NO_USAGE };

  const signal = AbortSignal.any([AbortSignal.timeout(timeoutMs), job.cancelled]);
  try {
    const reply = await engine(
      { ...turn, model, ...(choice.free && !choice.given ? {} : { maxPrice: price }) },
      signal,
    );
    const { text, stop, usage, chargedMicros } = reply;
    const call = { step: turn.step, requestSha256: at.requestSha256, engine: choice.engine, model, stop, usage, text };
    const owed: Settle = { holdId, usage, ...(chargedMicros === undefined ? {} : { chargedMicros }) };
    // If another worker's reply got there first, this one is still paid for.
    if (!(await patiently(job, () => journalReply(job.db, at.entryId, call, owed)))) await settle(job, owed);
    return owed;
  } catch (error) {
    if (!(error instanceof EngineError) || isRelay) throw error;
    const pause = error.fault === "rate-limit" ? { pauseMs: error.retryAfterMs ?? backOffMs(job, 3) } : {};
    await settle(job, { holdId, usage: error.maybeBilled ? null : NO_USAGE, ...pause });
    await markSettled(job.db, at.entryId, holdId);
    throw error;
  }
}
