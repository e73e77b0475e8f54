import { historyOf, lock, type Transaction } from "@coursewright/platform";
import { until } from "@coursewright/testkit/platform";
import { headers, type NatsConnection } from "nats";
import { expect, onTestFinished, test } from "vitest";
import { LABEL } from "../../packages/isolation/src/docker/container.ts";
import { succeeds } from "../succeeds.ts";
import {
  expectUnharmed,
  type HeldBuild,
  holdAt,
  LESSONS,
  type Outcome,
  outcomeOf,
  submit,
  untilPublished,
  WRITING,
} from "./builds.ts";
import { gatewayClient } from "./gateway-client.ts";
import { docker, IMAGE, inspect } from "./start-compose.ts";
import type { Server } from "./start-server.ts";

const STREAM = "EVENTS";
const KILLED = 137;
const FIRST_LESSON = /^lesson\/u1-l1\//;

/** Sends SIGKILL to every replica of a service, and returns the way to start them again. */
export async function kill(server: Server, service: string): Promise<() => Promise<unknown>> {
  const ids = await server.containersOf(service);
  const start = (): Promise<unknown> => docker("start", ...ids);
  onTestFinished(async () => void (await succeeds(start())));
  await docker("kill", "--signal", "KILL", ...ids);
  await docker("wait", ...ids);
  expect((await inspect(ids)).map(({ State }) => State.ExitCode)).toEqual(ids.map(() => KILLED));
  return start;
}

/** Freezes a service's first replica, and returns the way to thaw it. */
async function freeze(server: Server, service: string): Promise<() => Promise<unknown>> {
  const [id = ""] = await server.containersOf(service);
  const thaw = (): Promise<unknown> => docker("unpause", id);
  onTestFinished(async () => void (await succeeds(thaw())));
  await docker("pause", id);
  return thaw;
}

/** Faults in mid-build. Each must leave the course as `undisturbed` is. */
export function faultSuite(server: Server, undisturbed: () => Outcome): void {
  async function finishes(id: string, inFlight: string[]): Promise<Outcome> {
    const outcome = await outcomeOf(server, id);
    expectUnharmed(outcome, undisturbed(), inFlight);
    return outcome;
  }

  /** Each teacher then has one lesson, and waits for all of its calls. */
  const holdLessons = (): Promise<HeldBuild> =>
    holdAt(server, WRITING, undisturbed().steps.filter((step) => WRITING.test(step)).length);
  const repeats = ({ steps }: Outcome): number => steps.length - undisturbed().steps.length;
  const anyRow = async (sql: string, ...params: unknown[]): Promise<boolean> =>
    (await server.db.query(sql, params)).length > 0;
  const holdsJob = (service: string, id: string): Promise<boolean> =>
    anyRow("SELECT 1 FROM inbox WHERE service = $1 AND course_id = $2 AND lease IS NOT NULL", service, id);
  const waitsForLock = (): Promise<boolean> => anyRow("SELECT 1 FROM pg_locks WHERE NOT granted");

  /** A lock in Postgres is the gate for a service that calls no model. */
  function whileLocked<Result>(take: (tx: Transaction) => Promise<unknown>, during: () => Promise<Result>) {
    const [taken, done] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
    const holding = server.db.transaction(async (tx) => {
      await tx.query("SET LOCAL idle_in_transaction_session_timeout = 0");
      await take(tx);
      taken.resolve();
      await done.promise;
    });
    return Promise.race([taken.promise, holding]).then(during).finally(done.resolve);
  }

  async function onBus<Result>(use: (bus: NatsConnection) => Promise<Result>): Promise<Result> {
    const bus = await server.bus();
    return use(bus).finally(() => bus.close());
  }
  const streamCreated = (): Promise<string> =>
    onBus(async (bus) => (await (await bus.jetstreamManager()).streams.info(STREAM)).created);
  const replace = (store: string): Promise<unknown> =>
    server.compose("up", "--detach", "--no-deps", "--force-recreate", store);

  test.each([
    { service: "intake", step: /^intake\// },
    { service: "researcher", step: /\/turn-\d$/ },
    { service: "curriculum", step: /^plan\// },
    { service: "reviewer", step: /^lesson\/.*\/(verdict|solver)$/ },
  ])("the $service killed during a model call", async ({ service, step }) => {
    const { id, gate } = await holdAt(server, step);
    expect(await holdsJob(service, id)).toBe(true);
    const start = await kill(server, service);
    gate.open();
    await start();
    expect(repeats(await finishes(id, gate.held))).toBeGreaterThan(0);
  });

  test("the gateways killed under an event stream, which then misses nothing and repeats nothing", async () => {
    const { id, gate } = await holdLessons();
    const published = async (): Promise<number[]> => (await historyOf(server.db, id)).map(({ seq }) => seq);
    const heard: number[] = [];
    const hear = (event: number): void => void heard.push(event);
    const endedWell = succeeds(server.gateway.listen(id, 0, hear));
    await until("the stream has caught up", async () => heard.length === (await published()).length);
    const start = await kill(server, "intake");
    expect(await endedWell).toBe(false);
    gate.open();
    await untilPublished(server, id, "lesson.drafted", LESSONS);
    await start();

    const other = gatewayClient((await server.urls()).find((url) => url !== server.url) ?? "", server.token);
    await until("the stream has ended", () => succeeds(other.listen(id, heard.at(-1) ?? 0, hear)));
    await finishes(id, []);
    expect(heard).toEqual(await published());
  });

  test("the sandbox killed while it runs an exercise", async () => {
    const { id, gate } = await holdLessons();
    const isBusy = "SELECT 1 FROM inbox WHERE service = 'sandbox' AND state = 'pending'";
    await until("the sandbox has installed the packages", async () => !(await anyRow(isBusy)));
    const thaw = await freeze(server, "sandbox");
    gate.open();
    await untilPublished(server, id, "exercise.submitted", LESSONS);
    const start = await whileLocked(
      (tx) => lock(tx, `course ${id}`),
      async () => {
        await thaw();
        await until("the sandbox has taken a job", () => holdsJob("sandbox", id));
        await until(
          "an exercise runs",
          async () => (await docker("ps", "-q", "-f", `label=${LABEL}`)) || waitsForLock(),
        );
        return kill(server, "sandbox");
      },
    );
    await start();
    await finishes(id, []);
  });

  test("the meter killed while it settles a call", async () => {
    const { id, gate } = await holdLessons();
    const start = await whileLocked(
      (tx) => tx.query("LOCK TABLE holds IN EXCLUSIVE MODE"),
      async () => {
        gate.open();
        await until("the meter is settling", waitsForLock);
        return kill(server, "meter");
      },
    );
    await start();
    expect((await finishes(id, gate.held)).bill.assumedUsd).toBe(0);
  });

  test("NATS restarted, with replies arriving while it is down", async () => {
    const created = await streamCreated();
    const { id, gate } = await holdLessons();
    await server.compose("stop", "nats");
    gate.open();
    const unsettled = "SELECT 1 FROM journal WHERE course_id = $1 AND unsettled IS NOT NULL";
    await until("a reply waits for the meter", () => anyRow(unsettled, id));
    await replace("nats");
    await finishes(id, gate.held);
    expect(await streamCreated()).toBe(created);
  });

  test("NATS's storage wiped, with one job queued and one running", async () => {
    const created = await streamCreated();
    const { id, gate } = await holdLessons();
    const thaw = await freeze(server, "reviewer");
    gate.release(FIRST_LESSON);
    await untilPublished(server, id, "lesson.drafted");
    await onBus(async (bus) => {
      const { consumers } = await bus.jetstreamManager();
      await until("a draft waits on the bus", async () => {
        const queue = await consumers.info(STREAM, "reviewer_lesson-drafted_interactive");
        return queue.num_pending + queue.num_ack_pending > 0;
      });
    });
    expect(await (await fetch(`${server.url}/metrics`)).text()).toContain(
      'queue_depth{service="reviewer",lane="interactive"} 1\n',
    );
    const [nats = ""] = await server.containersOf("nats");
    const start = await kill(server, "nats");
    await docker("run", "--rm", "--network=none", `--volumes-from=${nats}`, IMAGE, "sh", "-c", "rm -r /bus/*");
    await start();
    await thaw();
    gate.open();
    await finishes(
      id,
      gate.held.filter((step) => !FIRST_LESSON.test(step)),
    );
    expect(await streamCreated()).not.toBe(created);
  });

  test("Postgres restarted, with replies arriving while it is down", async () => {
    const { id, gate } = await holdLessons();
    await server.compose("stop", "postgres");
    gate.open();
    await until("the replies are sent", () => server.provider.calls.every(({ endedAt }) => endedAt !== undefined));
    await replace("postgres");
    await server.reconnect();
    await finishes(id, gate.held);
  });

  test("a teacher frozen past its ack time, and thawed after another has done its job", async () => {
    const { id, gate } = await holdLessons();
    const thaw = await freeze(server, "teacher");
    gate.open();
    await untilPublished(server, id, "lesson.drafted", LESSONS);
    await thaw();
    // The frozen call was counted at its worst. The thawed teacher reports what it cost, and commits nothing.
    await until("the late reply is settled", async () => (await server.gateway.bill(id)).assumedUsd === 0);
    expect(repeats(await finishes(id, gate.held))).toBe(gate.held.length / LESSONS);
  });

  test("every event delivered twice", () =>
    onBus(async (bus) => {
      const copied = new Set<string>();
      const copy = headers();
      copy.set("Copy", "yes");
      bus.subscribe("events.>", {
        // With no message id, the stream cannot tell that it has this event already.
        async callback(_, { subject, data, headers }) {
          if (headers?.has("Copy")) return;
          await bus.jetstream().publish(subject, data, { headers: copy });
          copied.add(JSON.parse(Buffer.from(data).toString()).id);
        },
      });
      await bus.flush();
      const id = await submit(server);
      await untilPublished(server, id, "course.ready");
      const events = (await historyOf(server.db, id)).length;
      await until("every event is copied", () => copied.size >= events);
      const { consumers } = await bus.jetstreamManager();
      await until("every copy is delivered and acknowledged", async () =>
        (await consumers.list(STREAM).next()).every((queue) => queue.num_pending + queue.num_ack_pending === 0),
      );
      await finishes(id, []);
    }));
}
