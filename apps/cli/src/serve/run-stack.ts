import { randomBytes, randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { readFile, rm } from "node:fs/promises";
import { replaceFile } from "@coursewright/course/folder";
import { curriculumService } from "@coursewright/curriculum";
import { intakeService, stopBuilds } from "@coursewright/intake";
import { demoFrom } from "@coursewright/intake/demo";
import { meterService } from "@coursewright/meter";
import {
  connectBus,
  createLog,
  type Database,
  type Env,
  type Logger,
  migrate,
  openPglite,
  openPostgres,
  type Platform,
  reclaimJobs,
  startCounting,
  startNatsServer,
  startServices,
} from "@coursewright/platform";
import { researcherService } from "@coursewright/researcher";
import { reviewerService } from "@coursewright/reviewer";
import { sandboxService } from "@coursewright/sandbox";
import { teacherService } from "@coursewright/teacher";
import { DEMO } from "../build/demo.ts";
import { inHome, neverMakeHome } from "../local/home.ts";
import { resolveSandbox, WITHOUT_SANDBOX } from "../local/sandbox-setting.ts";
import { type ServerFile, serverPath, settingsDigest } from "../local/server-file.ts";
import { currentEnv } from "../local/settings.ts";
import { keepPort, keptPort } from "./kept-port.ts";
import { laptop } from "./laptop.ts";

const WAS_FULL = "The disk that holds LEARN_HOME was full.";

export interface RunningStack {
  platform: Platform;
  url: string;
  /** When the gateway last had a request. */
  lastRequestAt(): number;
}

/** Runs all seven services in this process until `during` resolves. The caller holds the lock on `LEARN_HOME`. */
export async function runStack(
  { port, background }: { port: number | undefined; background: boolean },
  during: (stack: RunningStack) => Promise<unknown>,
): Promise<void> {
  // It writes builds and folders for the browser's courses.
  neverMakeHome();
  await rm(serverPath(), { force: true });
  const given = await currentEnv();
  const env: Env = { ...given, LEARN_TOKEN: given.LEARN_TOKEN?.trim() || (await localToken()) };
  if (env[WITHOUT_SANDBOX]) env.LEARN_SANDBOX = (await resolveSandbox(env)).setting;
  const log = createLog(env);
  const instance = randomUUID();
  let url = "";
  let lastRequestAt = Date.now();
  const intake = intakeService(env, {
    ...(port === undefined ? {} : { port: port || (await keptPort()) }),
    ...(background ? { host: "127.0.0.1" } : {}),
    instance,
    demo: demoFrom(DEMO.recording),
    laptop,
    onListen(address) {
      url = address;
    },
    onRequest() {
      lastRequestAt = Date.now();
    },
  });
  const services = [
    meterService(env),
    sandboxService(env),
    reviewerService(),
    teacherService(),
    curriculumService(),
    researcherService(env),
    intake,
  ];

  if (!background) await startCounting();
  await using closing = new AsyncDisposableStack();
  const natsUrl = await keepNatsRunning(closing, log);
  const bus = closing.adopt(await connectBus(natsUrl, log, { inMemory: true }), (each) => each.close());
  // Whoever watched a build when the disk filled was told that it is paused, so it must not go on by itself.
  const pause = (direct: Database): Promise<void> => stopBuilds({ db: direct, bus, log, env }, WAS_FULL);
  const db = closing.adopt(await openDatabase(env, log, pause), (each) => each.close());
  const platform = { db, bus, log, env, ...(!env.DATABASE_URL?.trim() && { databaseFolder: inHome("database") }) };
  closing.defer(() => rm(serverPath(), { force: true }));
  closing.defer(await startServices(platform, services));

  if (port === 0) await keepPort(url);
  const server: ServerFile = {
    pid: process.pid,
    url,
    token: env.LEARN_TOKEN ?? "",
    instance,
    background,
    settings: await settingsDigest(given),
  };
  await replaceFile(serverPath(), JSON.stringify(server), 0o600);
  log.info({ url }, "started");
  await during({ platform, url, lastRequestAt: () => lastRequestAt });
  log.info("stopping");
}

async function localToken(): Promise<string> {
  const path = inHome("token");
  if (!existsSync(path)) await replaceFile(path, `cw_${randomBytes(24).toString("hex")}\n`, 0o600);
  return (await readFile(path, "utf8")).trim();
}

async function openDatabase(env: Env, log: Logger, afterFullDisk: (db: Database) => Promise<void>): Promise<Database> {
  const url = env.DATABASE_URL?.trim();
  const db = url ? openPostgres(url, log) : await openPglite(inHome("database"), afterFullDisk);
  await migrate(db).catch(async (error: unknown) => {
    await db.close();
    throw error;
  });
  // No other worker can be using the embedded database, so the leases of a killed one need not run out first.
  if (!url) await reclaimJobs(db);
  return db;
}

/** A bus that dies is started again, empty, at the same address. The sweeper refills it. */
async function keepNatsRunning(closing: AsyncDisposableStack, log: Logger): Promise<string> {
  let nats = await startNatsServer(inHome("bus"));
  let wanted = true;
  const watching = (async (): Promise<void> => {
    for (await nats.exited; wanted; await nats.exited) {
      log.warn("nats-server ended; starting it again");
      nats = await startNatsServer(inHome("bus"), nats.url);
      if (!wanted) await nats.stop();
    }
  })().catch((error: unknown) => {
    log.error({ err: error }, "could not start nats-server again");
    process.kill(process.pid, "SIGTERM");
  });
  closing.defer(async () => {
    wanted = false;
    await nats.stop();
    await watching;
  });
  return nats.url;
}
