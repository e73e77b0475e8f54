import { type DestinationStream, destination, type Logger, pino } from "pino";
import { z } from "zod";
import { type Env, setting } from "./setting.ts";

export type { Logger };

const KEPT_BYTES = 1_000_000;

/** A log that cannot be written, as on a full disk, must not end a process that holds paid replies. */
function standardOutput(): DestinationStream {
  return destination({ fd: 1, sync: true, maxLength: KEPT_BYTES }).on("error", () => {});
}

export function createLog(env: Env, stream = standardOutput()): Logger {
  const level = setting(env, "LEARN_LOG_LEVEL", z.enum(["debug", "info", "warn", "error", "silent"])) ?? "info";
  return pino({ level, base: { pid: process.pid }, timestamp: pino.stdTimeFunctions.isoTime }, stream);
}
