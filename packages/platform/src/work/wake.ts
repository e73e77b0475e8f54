import type { Platform } from "../platform.ts";
import { markWoken, type WhichJobs } from "../store/inbox.ts";
import { sweep } from "./sweep.ts";

const HOUR_MS = 3_600_000;

/** Runs waiting jobs now. If the bus is down, the sweeper sends them later. */
export async function wakeJobs(platform: Platform, which: WhichJobs): Promise<void> {
  for (const service of await markWoken(platform.db, which)) {
    await sweep(platform, service, HOUR_MS).catch((error: unknown) =>
      platform.log.warn({ err: error }, "could not publish; the sweeper will"),
    );
  }
}
