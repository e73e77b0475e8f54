import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import {
  connectBus,
  createLog,
  type Env,
  migrate,
  openPostgres,
  type Platform,
  type Service,
  startNatsServer,
  startServices,
} from "@coursewright/platform";
import { borrowDatabase } from "./borrow-database.ts";
import { type CourseWishes, createCourse, type TestCourse } from "./test-course.ts";

export type LogLine = Record<string, unknown> & { msg: string };

/** Services with a bus connection of their own, as if in another process. On Postgres they have their own pool too. */
export interface Replica extends Platform {
  /** A graceful shutdown. It may be repeated. */
  stop(): Promise<void>;
}

/** A real bus and a real, migrated database. Start one for a test file, and `reset` it after each test. */
export interface Testbed extends Platform {
  natsUrl: string;
  /** What every replica has logged. */
  logs: LogLine[];
  /** `wrap` may put faults between the services and their bus or database. */
  run(services: Service[], env?: Env, wrap?: (platform: Platform) => Platform): Promise<Replica>;
  createCourse(wishes?: CourseWishes): Promise<TestCourse>;
  /** Kills the NATS server, runs `meanwhile`, and starts an empty one at the same address. */
  wipeBus(meanwhile?: () => Promise<void>): Promise<void>;
  /** Stops the replicas and empties the tables. */
  reset(): Promise<void>;
  close(): Promise<void>;
}

/** Nothing is inherited from the real environment, so no test can find a real key. */
const QUICK: Env = { LEARN_RETRY_MS: "1", LEARN_SHUTDOWN_GRACE_MS: "1", LEARN_LOG_LEVEL: "debug" };

/** The database is PGlite, unless `databaseUrl` names a Postgres server. */
export async function startTestbed(databaseUrl?: string): Promise<Testbed> {
  const folder = await mkdtemp(join(tmpdir(), "coursewright-testbed-"));
  const logs: LogLine[] = [];
  const log = createLog(QUICK, { write: (line) => void logs.push(JSON.parse(line)) });
  let nats = await startNatsServer(join(folder, "nats"));
  const db = databaseUrl ? openPostgres(databaseUrl, log) : await borrowDatabase(folder);
  if (databaseUrl) await migrate(db);
  const platform: Platform = { db, bus: await connectBus(nats.url, log), log, env: QUICK };
  const replicas: Replica[] = [];
  const stopReplicas = (): Promise<unknown> => Promise.all(replicas.splice(0).map(({ stop }) => stop()));

  return {
    ...platform,
    natsUrl: nats.url,
    logs,
    async run(services, env = {}, wrap = (same) => same) {
      const own: Platform = {
        db: databaseUrl ? openPostgres(databaseUrl, log) : db,
        bus: await connectBus(nats.url, log),
        log,
        env: { ...QUICK, ...env },
      };
      const wrapped = wrap(own);
      const release = async (): Promise<void> => {
        await own.bus.close();
        if (databaseUrl) await own.db.close();
      };
      const stopServices = await startServices(wrapped, services).catch(async (error: unknown) => {
        await release();
        throw error;
      });
      await own.bus.ping();
      let stopped: Promise<void> | undefined;
      const replica = { ...wrapped, stop: () => (stopped ??= stopServices().then(release)) };
      replicas.push(replica);
      return replica;
    },
    createCourse: (wishes) => createCourse(platform, wishes),
    async wipeBus(meanwhile) {
      await nats.stop();
      await meanwhile?.();
      nats = await startNatsServer(join(folder, "nats"), nats.url);
    },
    async reset() {
      await stopReplicas();
      for (const table of ["courses", "uploads", "dead_letters", "holds", "provider_pauses"]) {
        await db.query(`DELETE FROM ${table}`);
      }
      logs.length = 0;
    },
    async close() {
      await stopReplicas();
      await platform.bus.close();
      await db.close();
      await nats.stop();
      await rm(folder, { recursive: true, force: true });
    },
  };
}
