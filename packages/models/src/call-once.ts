import { setTimeout as sleep } from "node:timers/promises";
import { NO_USAGE, type RecordedCall, type Settle } from "@coursewright/contracts";
import {
  DISK_IS_FULL,
  GiveUp,
  type Job,
  loadCourse,
  Park,
  Postpone,
  roomIn,
  untilStored,
  wholeSetting,
} from "@coursewright/platform";
import { type Failure, failureOf, tryAfter } from "./back-off.ts";
import { castFor } from "./cast.ts";
import { engineFor } from "./engine-for.ts";
import { EngineError, type ModelRequest } from "./engines/engine.ts";
import { reserve, settle } from "./holds.ts";
import { type JournalEntry, journalReply, markFailed, markSent, markSettled, openEntry } from "./journal.ts";
import { observeCalls } from "./observe-calls.ts";
import { type Prompt, sha256 } from "./prompt.ts";
import { RELAY_WAIT_MS, refuseMembersQuestion, requireAnswer } from "./relay.ts";
import { recordedCall } from "./replay.ts";
import { requestDigest } from "./request-digest.ts";
import { abandonment, callTimes } from "./slow-calls.ts";

type Turn = Omit<ModelRequest, "model" | "maxPrice">;
type Purpose = Pick<Prompt<unknown>, "role" | "optional">;

/** Tokens that a provider may add around our text. */
const FRAMING_TOKENS = 1000;
const JOURNAL_TRIES = 120;
/** Someone sits waiting for these steps. */
const WAITED_FOR = /^(tutor|probe)\//;

/** Returns the step's reply: from the journal if it is there, else bought, journaled and then settled. */
export async function callOnce(job: Job, purpose: Purpose, turn: Turn): Promise<RecordedCall> {
  const requestSha256 = requestDigest(turn);
  let lastCost: Settle | undefined;

  for (;;) {
    const entry = await openEntry(job, turn.step, purpose.role).catch(async (error: unknown) => {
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

    if (entry.retryInMs > 0) {
      await job.wait(entry.retryInMs, "The provider gets time to recover.");
      continue;
    }
    if (job.databaseFolder && roomIn(job.databaseFolder) !== "enough") throw new Park(DISK_IS_FULL);
    try {
      lastCost = await buy(job, purpose, turn, entry, requestSha256);
    } catch (error) {
      if (!(error instanceof EngineError)) throw error;
      job.stopping.throwIfAborted();
      job.log.warn({ step: turn.step, fault: error.fault, reason: error.message }, "model call failed");
      if (error.fault === "needs-user") throw new Park(error.message);
      if (error.fault === "rejected") throw new GiveUp(error.message);
      const failure = failureAt(job, turn, entry, error);
      const next = tryAfter(failure);
      if (next.number > next.of) {
        throw new Park(`The provider keeps failing, so the build waits for you to try later. ${error.message}`);
      }
      await markFailed(job.db, entry.id, failure);
    }
  }
}

function retryMs({ env }: Job): number {
  return wholeSetting(env, "LEARN_RETRY_MS", 60_000) ?? 1000;
}

function failureAt(job: Job, { step }: Turn, entry: JournalEntry, error: EngineError): Failure {
  return failureOf(error, entry.failure, { retryMs: retryMs(job), patience: !WAITED_FOR.test(step) });
}

/** A reply that is paid for exists only in this process until it is journaled, so it waits out a restart or a full disk. */
async function patiently(job: Job, write: () => Promise<boolean>): Promise<boolean> {
  for (let tries = 1; ; tries++) {
    try {
      return await untilStored(write, job.cancelled);
    } catch (error) {
      if (tries === JOURNAL_TRIES) throw error;
      if (tries === 1) job.log.warn({ err: error }, "could not journal a reply; keeping it");
      await sleep(retryMs(job), undefined, { signal: job.cancelled });
    }
  }
}

/** Returns what this worker spent of its hold. */
async function buy(
  job: Job,
  { role, optional = false }: Purpose,
  turn: Turn,
  entry: JournalEntry,
  requestSha256: string,
): Promise<Settle> {
  const cast = castFor(job.course.options, job.env);
  const choice = cast[role];
  const engine = observeCalls(await engineFor(job, choice.engine, entry.id), choice.engine, role);
  const isRelay = choice.engine === "relay";
  if (isRelay) await refuseMembersQuestion(job, turn.step);
  const timeoutMs = isRelay ? RELAY_WAIT_MS : callTimes(job.env).timeoutMs;
  // The same send of the same request gets the same hold, however often the job starts over before it is sent.
  const holdId = `${entry.id}/${entry.sends}/${sha256(JSON.stringify([choice, requestSha256, turn.maxOutputTokens])).slice(0, 8)}`;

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
  const request = { ...turn, model, ...(choice.free && !choice.given ? {} : { maxPrice: price }) };
  // A relayed request outlives its worker, so nothing is lost with one.
  if (isRelay) await requireAnswer(job, entry.id, request);
  else if (!(await markSent(job.db, entry.id, entry.sends, holdId))) return { holdId, usage: NO_USAGE };

  const ended = new AbortController();
  const abandoned = abandonment(job, entry.id, ended.signal);
  try {
    const reply = await engine(request, AbortSignal.any([AbortSignal.timeout(timeoutMs), job.cancelled, abandoned]));
    const { text, stop, usage, chargedMicros } = reply;
    const call = { step: turn.step, requestSha256, engine: choice.engine, model, stop, usage, text };
    const owed: Settle = { holdId, usage, ...(chargedMicros === undefined ? {} : { chargedMicros }) };
    // If another worker's reply got there first, this one is still paid for.
    if (!(await patiently(job, () => journalReply(job.db, entry.id, call, owed)))) await settle(job, owed);
    return owed;
  } catch (error) {
    if (!(error instanceof EngineError)) throw error;
    // The meter makes every other call wait too, on every replica.
    const pause = error.fault === "rate-limit" ? { pauseMs: failureAt(job, turn, entry, error).waitMs } : {};
    await settle(job, { holdId, usage: error.maybeBilled ? null : NO_USAGE, ...pause });
    await markSettled(job.db, entry.id, holdId);
    // The resume may have named another model, which only a new run of the job would see.
    throw abandoned.aborted ? new Postpone("A stuck call was abandoned.") : error;
  } finally {
    ended.abort();
  }
}
