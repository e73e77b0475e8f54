import { setTimeout as sleep } from "node:timers/promises";

const TIME_LIMIT_MS = 300_000;
const LEAST_WAIT_MS = 1000;
/** For one request, in all. */
const PATIENCE_MS = 600_000;

/** Waits as long as a 429's `Retry-After` says, and asks again. One that names no time, or too long a one, is returned. */
export async function fetchWithinRate(url: string, init: RequestInit): Promise<Response> {
  for (let waitedMs = 0; ; ) {
    const response = await fetch(url, { ...init, signal: AbortSignal.timeout(TIME_LIMIT_MS) });
    const after = response.headers.get("retry-after") ?? "";
    // It is a number of seconds, or a date.
    const ms = Math.max(LEAST_WAIT_MS, /^\d+$/.test(after) ? Number(after) * 1000 : Date.parse(after) - Date.now());
    waitedMs += ms;
    if (response.status !== 429 || Number.isNaN(ms) || waitedMs > PATIENCE_MS) return response;
    await response.body?.cancel();
    await sleep(ms);
  }
}
