import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, UsageError } from "@coursewright/contracts";
import { z } from "zod";
import { connectBus } from "./bus/bus.ts";
import { migrate } from "./database/migrate.ts";
import { openPostgres } from "./database/open-postgres.ts";
import { createLog, type Logger } from "./log.ts";
import type { Platform } from "./platform.ts";
import { type Env, setting, wholeSetting } from "./setting.ts";
import { METRICS_TYPE, processMetrics, startCounting } from "./telemetry/process-metrics.ts";
import type { Service } from "./work/service.ts";
import { startServices } from "./work/start-services.ts";

/** Runs one service as this process, on the bus at `NATS_URL` and the database at `DATABASE_URL`, until a signal. */
export async function runService(create: (env: Env) => Service): Promise<never> {
  const { env } = process;
  try {
    const log = createLog(env);
    const service = create(env);
    const natsUrl = required(env, "NATS_URL", /^(nats|tls):\/\//);
    const replicas = wholeSetting(env, "LEARN_STREAM_REPLICAS", 5);
    const db = openPostgres(required(env, "DATABASE_URL", /^postgres(ql)?:\/\//), log);
    await untilReachable(log, "the database", () => migrate(db));
    const bus = await untilReachable(log, "the bus", () => connectBus(natsUrl, log, { replicas }));
    await untilReachable(log, "the stream", () => bus.ensureStream());
    const platform = { db, bus, log, env };
    const healthPort = wholeSetting(env, "LEARN_HEALTH_PORT", 65_535);
    if (healthPort !== undefined) await startCounting();

    const signal = untilSignal();
    const stop = await startServices(platform, [service]);
    if (healthPort !== undefined) serveHealth(platform, healthPort);
    log.info({ service: service.name }, "started");
    log.info({ service: service.name, signal: await signal }, "stopping");
    await stop();
    await bus.close();
    await db.close();
    process.exit(0);
  } catch (error) {
    console.error(messageOf(error));
    process.exit(error instanceof UsageError ? 2 : 1);
  }
}

/** Resolves at the first SIGINT or SIGTERM. A second one ends the process at once. */
export function untilSignal(): Promise<string> {
  return new Promise((resolve) => {
    const first = (signal: string): void => {
      process.off("SIGINT", first).off("SIGTERM", first);
      resolve(signal);
    };
    process.on("SIGINT", first).on("SIGTERM", first);
  });
}

export async function isReady({ db, bus }: Platform): Promise<boolean> {
  const checked = Promise.all([db.query("SELECT 1"), bus.ping()]).then(
    () => true,
    () => false,
  );
  return Promise.race([checked, sleep(3000, false, { ref: false })]);
}

function required(env: Env, name: string, form: RegExp): string {
  const value = setting(env, name, z.string().regex(form, `it must match ${form.source.replaceAll("\\", "")}`));
  if (value === undefined) throw new UsageError(`Set ${name}: a service on its own needs NATS_URL and DATABASE_URL.`);
  return value;
}

async function untilReachable<Result>(log: Logger, what: string, reach: () => Promise<Result>): Promise<Result> {
  for (let tries = 1; ; tries++) {
    try {
      return await reach();
    } catch (error) {
      if (error instanceof UsageError) throw error;
      if (tries === 60) throw new Error(`Could not reach ${what}: ${messageOf(error)}`);
      log.warn({ reason: messageOf(error) }, `waiting for ${what}`);
      await sleep(1000);
    }
  }
}

/** Serves `/metrics`, and answers any other request with 200 while the bus and the database answer, else 503. */
function serveHealth(platform: Platform, port: number): void {
  createServer(async ({ url }, response) => {
    if (url?.split("?")[0] !== "/metrics") return response.writeHead((await isReady(platform)) ? 200 : 503).end();
    const metrics = await processMetrics().catch(() => undefined);
    return response.writeHead(metrics === undefined ? 500 : 200, { "content-type": METRICS_TYPE }).end(metrics);
  }).listen(port);
}
