import { setTimeout as sleep } from "node:timers/promises";
import { type Env, type Job, wholeSetting } from "@coursewright/platform";
import { isAbandoned } from "./journal.ts";

const LOOK_EVERY_MS = 1000;

/** When a call with no answer is shown as slow, when it may be abandoned, and when it has failed. */
export function callTimes(env: Env): { slowMs: number; stuckMs: number; timeoutMs: number } {
  const timeoutMs = wholeSetting(env, "LEARN_MODEL_TIMEOUT_MS", 86_400_000) ?? 600_000;
  return { slowMs: timeoutMs / 40, stuckMs: timeoutMs / 10, timeoutMs };
}

/**
 * Aborts when a stuck call's course is deleted, or was stopped while the call showed as slow and is resumed. A stop alone
 * leaves the call open, since its reply may still come and is paid for.
 */
export function abandonment(job: Job, entryId: string, ended: AbortSignal): AbortSignal {
  const abandoned = new AbortController();
  async function watch(): Promise<void> {
    const { slowMs, stuckMs } = callTimes(job.env);
    await sleep(stuckMs, undefined, { signal: ended });
    while (!(await isAbandoned(job.db, entryId, slowMs).catch(() => false))) {
      await sleep(LOOK_EVERY_MS, undefined, { signal: ended });
    }
    abandoned.abort();
  }
  watch().catch(() => {});
  return abandoned.signal;
}
