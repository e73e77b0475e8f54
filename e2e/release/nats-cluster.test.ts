import { type ChildProcess, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Envelope, EVENT_VERSION } from "@coursewright/contracts";
import { type Bus, connectBus, createLog, startNatsServer } from "@coursewright/platform";
import { until } from "@coursewright/testkit/platform";
import { connect, type JetStreamManager } from "nats";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { queuesOf } from "../../packages/platform/src/bus/topology.ts";
import { freePorts } from "../free-ports.ts";
import { succeeds } from "../succeeds.ts";

const QUEUE = { service: "intake", event: "course.requested", lane: "interactive" } as const;
const log = createLog({ LEARN_LOG_LEVEL: "silent" });
const folder = await mkdtemp(join(tmpdir(), "coursewright-cluster-"));
afterAll(() => rm(folder, { recursive: true, force: true, maxRetries: 5 }));

/** Three servers, by name, and the address that lists them. */
async function startCluster(): Promise<{ url: string; servers: Map<string, ChildProcess> }> {
  const ports = await freePorts(6);
  const at = (port: number | undefined): string => `nats://127.0.0.1:${port}`;
  const servers = new Map<string, ChildProcess>();
  for (const [index, port] of ports.slice(0, 3).entries()) {
    const name = `n${index}`;
    const own = `-js -sd ${port} -n ${name} -a 127.0.0.1 -p ${port}`;
    const shared = `--cluster_name learn --cluster ${at(ports[3 + index])} --routes ${ports.slice(3).map(at)}`;
    const server = spawn("nats-server", `${own} ${shared}`.split(" "), { cwd: folder, stdio: "ignore" });
    onTestFinished(() => void server.kill("SIGKILL"));
    servers.set(name, server);
  }
  return { url: ports.slice(0, 3).map(at).join(), servers };
}

async function connected(url: string, replicas?: number): Promise<Bus> {
  const bus = await until("the bus answers", () => connectBus(url, log, { replicas }).catch(() => undefined));
  onTestFinished(bus.close);
  return bus;
}

async function withManager<Result>(url: string, use: (manager: JetStreamManager) => Promise<Result>): Promise<Result> {
  const connection = await connect({ servers: url.split(",") });
  return connection
    .jetstreamManager()
    .then(use)
    .finally(() => connection.close());
}

function anEvent(): Envelope {
  const ids = { id: randomUUID(), courseId: randomUUID(), owner: "operator", traceparent: "" };
  return { ...ids, version: EVENT_VERSION, name: QUEUE.event, lane: QUEUE.lane, payload: {} };
}

test("the setting raises the replicas of a stream that exists, and a service without it leaves them", async () => {
  const { url } = await startCluster();
  const replicas = async () => (await withManager(url, ({ streams }) => streams.info("EVENTS"))).config.num_replicas;
  const [plain, raising] = [await connected(url), await connected(url, 3)];
  await until("the cluster has made the stream", () => succeeds(plain.ensureStream()));
  expect(await replicas()).toBe(1);

  await until("the stream is raised", () => succeeds(raising.ensureStream()));
  await until("a service with no setting has started", () => succeeds(plain.ensureStream()));
  await expect.poll(replicas, { timeout: 60_000 }).toBe(3);
});

// It has three from the start: when a stream is raised, NATS 2.9 may leave some of its queues on one server.
test("a stream with three replicas keeps its events, and takes more, when its leader dies", async () => {
  const { url, servers } = await startCluster();
  const stream = () => withManager(url, ({ streams }) => streams.info("EVENTS"));
  const bus = await connected(url, 3);
  await until("the cluster has made the stream", () => succeeds(bus.ensure("intake", 1000)));
  const [before, after] = [anEvent(), anEvent()];
  await until("the first event is stored", () => succeeds(bus.publish(before, before.id)));
  await until("the stream and each queue have two followers", async () => {
    const queues = withManager(url, ({ consumers }) => consumers.list("EVENTS").next());
    const all = (await Promise.all([stream(), queues]).catch(() => [])).flat();
    const copied = all.filter(({ cluster }) => cluster?.replicas?.filter(({ current }) => current).length === 2);
    return copied.length === 1 + queuesOf("intake").length;
  });

  const leader = servers.get((await stream()).cluster?.leader ?? "");
  if (!leader) throw new Error("The stream has no leader.");
  leader.kill("SIGKILL");
  await once(leader, "exit");

  await until("the second event is stored", () => succeeds(bus.publish(after, after.id)));
  const delivered = new Set<string>();
  await until("both events are delivered", async () => {
    const delivery = await bus.pull(QUEUE).catch(() => undefined);
    delivery?.ack();
    return delivery && delivered.add(JSON.parse(delivery.string()).id).size === 2;
  });
  expect(delivered).toEqual(new Set([before.id, after.id]));
  // As a service does that starts while one server is down.
  await until("the queues are confirmed", () => succeeds(bus.ensure("intake", 1000)));
});

test("a single server refuses three replicas, for a new stream and for one that exists", async () => {
  const server = await startNatsServer(join(folder, "single"));
  onTestFinished(server.stop);
  const bus = await connected(server.url, 3);
  const refusal = { name: "UsageError", message: expect.stringContaining("LEARN_STREAM_REPLICAS is 3") };
  await expect(bus.ensureStream()).rejects.toMatchObject(refusal);
  await (await connected(server.url)).ensureStream();
  await expect(bus.ensureStream()).rejects.toMatchObject(refusal);
});
