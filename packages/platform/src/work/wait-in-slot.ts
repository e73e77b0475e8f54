import { setTimeout as sleep } from "node:timers/promises";
import { LONG_WAIT_MS, Postpone } from "./outcomes.ts";

/** A job that leaves must load its work again, which a moment's wait is not worth. */
const MOMENT_MS = 1000;

/** Makes one job's `wait`. */
export function waitInSlot(
  isSlotWanted: () => Promise<boolean>,
  stopping: AbortSignal,
): (ms: number, reason: string) => Promise<void> {
  let since: number | undefined;
  return async (ms, reason) => {
    since ??= performance.now();
    const mustLeave = ms > LONG_WAIT_MS || (performance.now() + ms - since > MOMENT_MS && (await isSlotWanted()));
    if (mustLeave) throw new Postpone(reason, ms);
    await sleep(ms, undefined, { signal: stopping });
  };
}
