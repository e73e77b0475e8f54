import { mkdtempDisposable } from "node:fs/promises";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { SERVICES, type ServiceName } from "@coursewright/contracts";
import { createLog, type Database, openPostgres, runNatsServer, startNatsServer } from "@coursewright/platform";
import { type ScriptedProvider, startScriptedProvider } from "@coursewright/testkit/laptop";
import { freePort, startPostgres } from "@coursewright/testkit/postgres";
import { type Running, startService } from "../../bench/start-service.ts";
import { makeHome, toolEnv } from "../../packages/testkit/src/stack/make-home.ts";

export const LEASE_MS = 2000;
const MODEL = "gemini-3.8-flash";

export interface Replica {
  name: ServiceName;
  running: Running;
  /** After `kill -9`. */
  restart(): Promise<void>;
}

/** Two processes of each service, on a real Postgres and a real bus. */
export interface Cluster {
  replicas: Replica[];
  gateways: string[];
  token: string;
  db: Database;
  provider: ScriptedProvider;
  /** The services' warnings since this was last emptied. */
  warnings: string[];
  restartDatabase(): Promise<void>;
  restartBus(): Promise<void>;
  /** It comes back with nothing in it. */
  wipeBus(): Promise<void>;
}

export async function startCluster(closing: AsyncDisposableStack): Promise<Cluster> {
  const folder = closing.use(await mkdtempDisposable(join(tmpdir(), "coursewright-soak-"))).path;
  await makeHome(folder);
  const postgres = closing.adopt(await startPostgres(), ({ stop }) => stop());
  let nats = await startNatsServer(join(folder, "bus"), `nats://soak@127.0.0.1:${await freePort()}`);
  closing.defer(() => nats.stop());
  const provider = closing.adopt(await startScriptedProvider(), ({ close }) => close());
  const db = closing.adopt(openPostgres(postgres.url, createLog({ LEARN_LOG_LEVEL: "silent" })), ({ close }) =>
    close(),
  );
  const [token, ports, warnings] = [crypto.randomUUID(), [await freePort(), await freePort()], [] as string[]];
  const env = {
    ...{ ...provider.env, ...toolEnv(), HOME: homedir(), LEARN_HOME: folder, LEARN_TOKEN: token },
    ...{ NATS_URL: nats.url, DATABASE_URL: postgres.url, NODE_COMPILE_CACHE: join(folder, "compiled") },
    ...{
      LEARN_SANDBOX: "bubblewrap",
      LEARN_ACK_WAIT_MS: String(LEASE_MS),
      LEARN_RETRY_MS: "200",
      LEARN_DAILY_CAP_USD: "10000",
    },
    LEARN_MODEL_TIMEOUT_MS: "4000",
    // One model in every role, so that one price holds for all that the provider counts.
    ...{ LEARN_WRITER_MODEL: MODEL, LEARN_REVIEWER_MODEL: MODEL, LEARN_SOLVER_MODEL: MODEL },
  };
  const hear = (line: string): void => void (/"level":(30|"info")/.test(line) || warnings.push(line));
  const replicas: Replica[] = [];
  for (const name of SERVICES) {
    const pair = ports.map(async (port): Promise<void> => {
      const start = (): Promise<Running> => startService(name, { ...env, LEARN_PORT: String(port) }, hear);
      const end = (): Promise<unknown> =>
        Promise.resolve(replica.running.child.kill("SIGKILL") && replica.running.exited);
      const replica: Replica = {
        name,
        running: await start(),
        restart: async () => void (await end().then(async () => Object.assign(replica, { running: await start() }))),
      };
      closing.defer(async () => void (await end()));
      replicas[SERVICES.indexOf(name) * ports.length + ports.indexOf(port)] = replica;
    });
    await Promise.all(pair);
  }
  return {
    ...{ replicas, token, db, provider, warnings, restartDatabase: postgres.restart },
    gateways: ports.map((port) => `http://127.0.0.1:${port}`),
    async restartBus() {
      await nats.stop();
      nats = await runNatsServer(join(folder, "bus"), "soak");
    },
    async wipeBus() {
      await nats.stop();
      nats = await startNatsServer(join(folder, "bus"), nats.url);
    },
  };
}
