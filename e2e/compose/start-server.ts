import { execFile } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { availableParallelism, loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { createLog, type Database, openPostgres } from "@coursewright/platform";
import { type Collector, startCollector } from "@coursewright/testkit";
import { until } from "@coursewright/testkit/platform";
import { connect, type NatsConnection } from "nats";
import { succeeds } from "../succeeds.ts";
import { type GatedProvider, startGatedProvider } from "./gated-provider.ts";
import { type GatewayClient, gatewayClient } from "./gateway-client.ts";
import { type ComposeStack, docker, inspect, ROOT, startCompose } from "./start-compose.ts";

export const REPLICAS = { intake: 2, teacher: 2, meter: 2 };
export const COLLECTOR_KEY = "a-dummy-key-for-the-collector";

/** The Compose stack that all the tests share, with its stand-ins and the ways to look inside it. */
export interface Server extends ComposeStack {
  provider: GatedProvider;
  collector: Collector;
  /** An empty folder, for commands to run in. */
  home: string;
  token: string;
  /** The first gateway's. */
  url: string;
  gateway: GatewayClient;
  db: Database;
  /** Runs the CLI against the gateway. It throws unless the exit code is 0. */
  learn(...args: string[]): Promise<{ stdout: string }>;
  /** Finds the gateway and the database again, after their containers were replaced. */
  reconnect(): Promise<void>;
  /** A new connection to the bus, which the caller closes. */
  bus(): Promise<NatsConnection>;
}

/** Each killed worker costs one such wait. A worker that is kept off the CPU for as long is rightly taken for dead. */
function ackWaitMs(): number {
  const [load = 0] = loadavg();
  return Math.round(5000 * Math.min(Math.max(load / availableParallelism(), 2), 5));
}

export async function startServer(): Promise<Server> {
  const provider = await startGatedProvider();
  const collector = await startCollector();
  const home = await mkdtemp(join(tmpdir(), "coursewright-compose-"));
  const settings = {
    ...provider.env,
    // Two lessons at once then take both teachers.
    LEARN_TEACHER_SLOTS: "1",
    LEARN_ACK_WAIT_MS: String(ackWaitMs()),
    LEARN_RETRY_MS: "250",
    LEARN_SHUTDOWN_GRACE_MS: "500",
    OTEL_EXPORTER_OTLP_ENDPOINT: collector.url,
    OTEL_EXPORTER_OTLP_PROTOCOL: "http/json",
    OTEL_EXPORTER_OTLP_HEADERS: `x-key=${COLLECTOR_KEY}`,
    OTEL_RESOURCE_ATTRIBUTES: "deployment.environment.name=test",
    OTEL_BSP_SCHEDULE_DELAY: "1000",
  };
  const stack = await startCompose(settings, REPLICAS, [provider.env.GOOGLE_GEMINI_BASE_URL ?? "", collector.url]);
  const token = /LEARN_TOKEN=(\S+)/.exec(await stack.compose("logs", "intake"))?.[1] ?? "";

  /** Neither store is published, so each is reached at its container's own address. */
  async function accessTo(store: "nats" | "postgres"): Promise<{ host: string; password: string }> {
    const [id = ""] = await stack.containersOf(store);
    const [container] = await inspect([id]);
    const [network] = Object.values(container?.NetworkSettings.Networks ?? {});
    if (!network?.IPAddress) throw new Error(`${store} is not running.`);
    return { host: network.IPAddress, password: await docker("exec", id, "cat", `/secrets/${store}`) };
  }

  async function connections(): Promise<Pick<Server, "url" | "gateway" | "db">> {
    const [url = ""] = await stack.urls();
    const { host, password } = await accessTo("postgres");
    const db = openPostgres(`postgres://learn:${password}@${host}/learn`, createLog({ LEARN_LOG_LEVEL: "silent" }));
    await until("Postgres answers", () => succeeds(db.query("SELECT 1")));
    return { url, gateway: gatewayClient(url, token), db };
  }

  const server: Server = {
    ...stack,
    ...(await connections()),
    provider,
    collector,
    home,
    token,
    learn: (...args) =>
      promisify(execFile)(process.execPath, [join(ROOT, "apps/cli/src/main.ts"), ...args], {
        cwd: home,
        env: { HOME: home, LEARN_URL: server.url, LEARN_TOKEN: token },
        timeout: 500_000,
      }),
    async reconnect() {
      await server.db.close();
      Object.assign(server, await connections());
    },
    async bus() {
      const { host, password } = await accessTo("nats");
      return connect({
        servers: host,
        user: "learn",
        pass: password,
        waitOnFirstConnect: true,
        reconnectTimeWait: 200,
        maxReconnectAttempts: 300,
      });
    },
    async stop() {
      await server.db.close();
      await stack.stop();
      await Promise.all([provider.close(), collector.close(), rm(home, { recursive: true, force: true })]);
    },
  };
  return server;
}
