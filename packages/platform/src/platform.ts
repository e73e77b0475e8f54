import type { Bus } from "./bus/bus.ts";
import type { Database } from "./database/database.ts";
import type { Logger } from "./log.ts";
import type { Env } from "./setting.ts";
import type { Tracer } from "./telemetry/span.ts";

/** What a service runs on. Services in one process share one. */
export interface Platform {
  db: Database;
  bus: Bus;
  log: Logger;
  env: Env;
  /** Where the database lies, if it is embedded. */
  databaseFolder?: string;
  /** Each service has its own, while tracing is on. */
  tracer?: Tracer;
}
