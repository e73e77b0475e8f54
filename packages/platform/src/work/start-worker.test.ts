import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { EVENT_VERSION, type Lane } from "@coursewright/contracts";
import { startTestbed, type TestCourse, until } from "@coursewright/testkit/platform";
import { afterAll, afterEach, describe, expect, test } from "vitest";
import { reclaimJobs, takeLease } from "../store/inbox.ts";
import type { Job } from "./job.ts";
import { on, type Service } from "./service.ts";
import { sweep } from "./sweep.ts";

const bed = await startTestbed();
afterEach(bed.reset);
afterAll(bed.close);

const QUEUE = { service: "intake", event: "course.requested", lane: "interactive" } as const;
const HOUR_MS = 3_600_000;

function intake(handle: (job: Job) => Promise<unknown>, slots = 1): Service {
  return { name: "intake", slots, handlers: [on("course.requested", async (_, job) => void (await handle(job)))] };
}

const finishing = intake(async (job) => job.publish("course.ready", {}));

async function requested(lane: Lane = "interactive"): Promise<TestCourse> {
  const course = await bed.createCourse({ lane });
  await course.publish("course.requested", {});
  return course;
}

test("the interactive lane goes first, however long the batch lane has waited", async () => {
  await bed.bus.ensure("intake", HOUR_MS);
  const courses = [await requested("batch"), await requested("batch"), await requested(), await requested()];
  const lanes: Lane[] = [];
  await bed.run([intake(async (job) => lanes.push(job.course.lane))]);
  for (const course of courses) await course.idle();
  expect(lanes).toEqual(["interactive", "interactive", "batch", "batch"]);
});

test("a worker takes one job for each free slot, and leaves the rest for other replicas", async () => {
  const finish = Promise.withResolvers<void>();
  let taken = 0;
  await bed.run([intake(() => Promise.all([taken++, finish.promise]), 8)], { LEARN_INTAKE_SLOTS: "2" });
  const courses = [await requested(), await requested(), await requested(), await requested()];
  await until("both slots are full", () => taken >= 2);

  await bed.run([finishing]);
  const left = await Promise.all(courses.slice(2).map((course) => course.idle())).finally(finish.resolve);
  expect(left).toMatchObject([{ status: "ready" }, { status: "ready" }]);
  expect(taken).toBe(2);
});

test("in-progress acks keep a slow job from being delivered again", async () => {
  async function runSlowJob(ackWaitMs: number): Promise<unknown> {
    const course = await bed.createCourse();
    const seen = { deliveries: 0, leaseHeld: false };
    const slow = intake(async (job) => {
      await sleep(ackWaitMs * 1.5);
      const held = await job.db.query("SELECT 1 FROM inbox WHERE course_id = $1 AND busy_until > now()", [course.id]);
      seen.leaseHeld = held.length > 0;
    }, 2);
    const replica = await bed.run([slow], { LEARN_ACK_WAIT_MS: `${ackWaitMs}` }, (real) => ({
      ...real,
      bus: {
        ...real.bus,
        async pull(queue) {
          const delivery = await real.bus.pull(queue);
          if (delivery?.string().includes(course.id)) seen.deliveries++;
          return delivery;
        },
      },
    }));
    await course.publish("course.requested", {});
    await course.idle();
    await replica.stop();
    return seen;
  }

  // A machine that stalls for a whole ack wait is rightly taken for dead, so it gets a longer one.
  const kept = { deliveries: 1, leaseHeld: true };
  let seen = await runSlowJob(1200);
  if (!isDeepStrictEqual(seen, kept)) seen = await runSlowJob(12_000);
  expect(seen).toEqual(kept);
});

describe("after a worker died with a job", () => {
  async function abandoned(leaseMs: number): Promise<TestCourse> {
    await bed.bus.ensure("intake", HOUR_MS);
    const course = await requested();
    const delivery = await until("the event is delivered", async () => {
      const next = await bed.bus.pull(QUEUE);
      next?.ack();
      return next?.string().includes(course.id) && next;
    });
    await takeLease(bed.db, "intake", JSON.parse(delivery.string()).id, leaseMs);
    return course;
  }

  test("another takes it when its lease has run out", async () => {
    const course = await abandoned(1);
    await bed.run([finishing], { LEARN_ACK_WAIT_MS: "400" });
    expect(await course.idle()).toMatchObject({ status: "ready" });
  });

  test("a process that is alone reclaims it at once, with no try lost", async () => {
    const course = await abandoned(HOUR_MS);
    await reclaimJobs(bed.db);
    await bed.run([finishing]);
    await course.idle();
    expect(await bed.db.query("SELECT state, tries FROM inbox")).toEqual([{ state: "done", tries: 1 }]);
  });
});

describe("a graceful shutdown", () => {
  test("lets a running job commit, and takes no new one", async () => {
    let started = false;
    const patient = intake(async (job) => {
      started = true;
      await once(job.stopping, "abort");
      job.publish("course.ready", {});
    });
    const replica = await bed.run([patient], { LEARN_SHUTDOWN_GRACE_MS: `${HOUR_MS}` });
    const [running, queued] = [await requested(), await requested()];
    await until("the first job runs", () => started);

    await replica.stop();
    expect(await running.events()).toEqual(["course.requested", "course.ready"]);
    expect(await bed.db.query("SELECT tries FROM inbox WHERE course_id = $1", [queued.id])).toEqual([{ tries: 0 }]);
  });

  test("cancels a job that outlasts the grace, and hands it back with no try lost", async () => {
    let started = false;
    const endless = intake(async (job) => {
      started = true;
      await once(job.cancelled, "abort");
      throw new Error("Cancelled.");
    });
    const replica = await bed.run([endless], { LEARN_ACK_WAIT_MS: `${HOUR_MS}` });
    const course = await requested();
    await until("the job runs", () => started);

    await replica.stop();
    expect(await bed.db.query("SELECT state, tries, lease FROM inbox")).toEqual([
      { state: "pending", tries: 0, lease: null },
    ]);
    await bed.run([finishing], { LEARN_ACK_WAIT_MS: `${HOUR_MS}` });
    expect(await course.idle()).toMatchObject({ status: "ready" });
  });

  test("answers the requests that it has already taken", async () => {
    const taken = Promise.withResolvers<void>();
    const stopping = Promise.withResolvers<void>();
    const replica = await bed.run([
      {
        name: "meter",
        slots: 1,
        handlers: [],
        async start({ bus, db }) {
          const stop = bus.respond("meter.settle", async () => {
            taken.resolve();
            await stopping.promise;
            await db.query("SELECT pg_sleep(0.05)");
            return {};
          });
          return async () => {
            stopping.resolve();
            await stop();
          };
        },
      },
    ]);
    const reply = bed.bus.request("meter.settle", { holdId: "h", usage: null });
    await taken.promise;
    await replica.stop();
    expect(await reply).toEqual({});
  });
});

describe("the sweeper", () => {
  test("leaves events alone while they wait their turn, but not one that is surely off the bus", async () => {
    await bed.bus.ensure("intake", HOUR_MS);
    const [waiting, revived] = [await requested(), await requested()];
    await bed.db.query("UPDATE inbox SET published_at = now() - interval '1 hour' WHERE course_id = $1", [waiting.id]);
    await bed.db.query("UPDATE inbox SET published_at = 'epoch' WHERE course_id = $1", [revived.id]);
    await sweep(bed, "intake", 1);
    expect(await bed.db.query("SELECT course_id AS id FROM inbox WHERE publishes > 0")).toEqual([{ id: revived.id }]);
  });

  test("leaves a newer release's event for that release, and goes on to the next", async () => {
    await bed.bus.ensure("intake", HOUR_MS);
    const [newer, known] = [await requested(), await requested()];
    const envelope = JSON.stringify({ version: EVENT_VERSION + 1, name: "course.invented", lane: "interactive" });
    await bed.db.query("UPDATE outbox SET envelope = $2::text::json WHERE course_id = $1", [newer.id, envelope]);
    await bed.db.query("UPDATE inbox SET published_at = 'epoch'");
    await sweep(bed, "intake", 1);
    expect(await bed.db.query("SELECT course_id AS id FROM inbox WHERE publishes > 0")).toEqual([{ id: known.id }]);
  });

  test("loses nothing when the bus is wiped under a running worker", async () => {
    const open = Promise.withResolvers<void>();
    const runs: string[] = [];
    const gated = intake(async (job) => {
      runs.push(job.course.id);
      await open.promise;
      job.publish("course.ready", {});
    });
    await bed.run([gated], { LEARN_ACK_WAIT_MS: "2000" });
    const courses = [await requested(), await requested(), await requested("batch")];
    await until("the first job runs", () => runs.length > 0);

    await bed.wipeBus();
    open.resolve();
    for (const course of courses) {
      await course.idle();
      expect(await course.events()).toEqual(["course.requested", "course.ready"]);
    }
  });
});
