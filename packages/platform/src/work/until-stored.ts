import { setTimeout as sleep } from "node:timers/promises";
import { DiskFull } from "../disk.ts";

const LOOK_EVERY_MS = 200;

/** Tries a write for as long as the disk is full. No other job could use the slot meanwhile. */
export async function untilStored<Result>(write: () => Promise<Result>, signal: AbortSignal): Promise<Result> {
  for (; ; await sleep(LOOK_EVERY_MS, undefined, { signal })) {
    try {
      return await write();
    } catch (error) {
      if (!(error instanceof DiskFull)) throw error;
    }
  }
}
