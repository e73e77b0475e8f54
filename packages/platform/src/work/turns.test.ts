import { setTimeout as sleep } from "node:timers/promises";
import { startTestbed, until } from "@coursewright/testkit/platform";
import { afterAll, afterEach, expect, test } from "vitest";
import { commitToCourse } from "../store/outbox.ts";
import { serverMetrics } from "../telemetry/server-metrics.ts";
import { Postpone } from "./outcomes.ts";
import { on } from "./service.ts";
import { wakeJobs } from "./wake.ts";

const bed = await startTestbed();
afterEach(bed.reset);
afterAll(bed.close);

const HOUR_MS = 3_600_000;
const teacher = (slots, work) => ({ name: "teacher", slots, handlers: [on("lesson.assigned", (_, job) => work(job))] });

/** Jobs that each run until the test ends them. */
async function heldJobs(slots) {
  const started = [];
  const ends = [];
  await bed.run([
    teacher(slots, (job) => {
      started.push(`${job.course.owner} ${job.lessonId}`);
      const { promise, resolve } = Promise.withResolvers();
      job.stopping.addEventListener("abort", resolve);
      ends.push(resolve);
      return promise;
    }),
  ]);
  async function endOldest() {
    const count = started.length;
    ends.shift()();
    return until("the next job starts", () => started[count]);
  }
  return { started, endOldest };
}

test.for([1, 2])("one person gets all %i slots, and others the next ones that come free", async (slots) => {
  const { started, endOldest } = await heldJobs(slots);
  await (await bed.createCourse({ owner: "ada" })).assign(6);
  await until("every slot is ada's", () => started.length === slots);
  // Another course is no second turn.
  await (await bed.createCourse({ owner: "ada" })).assign(6);
  for (const owner of ["bob", "cy"]) await (await bed.createCourse({ owner })).assign(2);

  const next = [await endOldest(), await endOldest(), await endOldest(), await endOldest()];
  expect(next).toEqual(["bob u1-l1", "cy u1-l1", expect.stringMatching(/^ada/), "bob u1-l2"]);
});

test("in one course the earliest lesson goes first, whenever it came", async () => {
  const { started, endOldest } = await heldJobs(1);
  const course = await bed.createCourse({ owner: "ada" });
  await course.assign(3);
  await until("lesson 1 has the slot", () => started.length === 1);
  await commitToCourse(bed, course, async (_, publish) => publish("lesson.assigned", { lessonId: "u1-l1" }));
  expect([await endOldest(), await endOldest()]).toEqual(["ada u1-l1", "ada u1-l2"]);
});

test("a course's backlog of later lessons does not put its new jobs ahead of another course", async () => {
  const { started, endOldest } = await heldJobs(1);
  const [busy, other] = [await bed.createCourse({ owner: "ada" }), await bed.createCourse({ owner: "ada" })];
  await busy.assign(3);
  await until("lesson 1 has the slot", () => started.length === 1);
  await commitToCourse(bed, other, async (_, publish) => publish("lesson.assigned", { lessonId: "u9-l1" }));
  await commitToCourse(bed, busy, async (_, publish) => publish("lesson.assigned", { lessonId: "u1-l1" }));
  expect([await endOldest(), await endOldest()]).toEqual(["ada u9-l1", "ada u1-l1"]);
});

test("members of one course take turns too", async () => {
  const { started, endOldest } = await heldJobs(1);
  const course = await bed.createCourse({ owner: "ada" });
  await commitToCourse(bed, course, async (_, publish) => {
    for (const lesson of [1, 2, 3]) publish("lesson.assigned", { lessonId: `u1-l${lesson}` }, "bob");
  });
  await until("bob has the slot", () => started.length === 1);
  await commitToCourse(bed, course, async (_, publish) => publish("lesson.assigned", { lessonId: "u2-l1" }, "cy"));
  expect(await endOldest()).toBe("ada u2-l1");
});

test("a job that waits in its slot leaves it to another person's", async () => {
  let waiting = false;
  await bed.run([
    teacher(1, async (job) => {
      while (job.course.owner === "ada") {
        waiting = true;
        await job.wait(1100, "Not yet.");
      }
      job.publish("course.ready", {});
    }),
  ]);
  const other = await bed.createCourse({ owner: "bob" });
  await (await bed.createCourse({ owner: "ada" })).assign(3);
  await until("ada's job waits", () => waiting);
  await other.assign(1);
  expect(await other.idle()).toMatchObject({ status: "ready" });
});

test("a long wait is on no worker and in no queue, and ends with a stop", async () => {
  await bed.run([teacher(1, async (job) => job.course.stopped || job.wait(HOUR_MS, "Not yet."))]);
  const course = await bed.createCourse();
  await course.assign(2);
  const parked = 'jobs_parked{service="teacher",lane="interactive"} 2';
  await until("both jobs are put away", async () => (await serverMetrics(bed.db)).includes(parked));
  expect(await serverMetrics(bed.db)).toContain('queue_depth{service="teacher",lane="interactive"} 0');

  await course.stop();
  await course.idle();
  expect(await bed.db.query("SELECT DISTINCT state, tries FROM inbox")).toEqual([{ state: "done", tries: 1 }]);
});

test("a job that is woken just before it begins to wait runs again at once", async () => {
  let runs = 0;
  await bed.run([
    teacher(1, async (job) => {
      if (++runs > 1) return;
      await wakeJobs(job, { event_id: job.eventId });
      throw new Postpone("Not yet.", HOUR_MS);
    }),
  ]);
  const course = await bed.createCourse();
  await course.assign(1);
  await course.idle();
  expect(runs).toBe(2);
});

test("a worker does not start a job again that it still runs, though its lease ran out", async () => {
  const { started } = await heldJobs(3);
  await (await bed.createCourse({ owner: "ada" })).assign(1);
  await until("the job runs", () => started.length === 1);
  const [{ envelope }] = await bed.db.query("SELECT envelope FROM outbox");
  await bed.db.query("UPDATE inbox SET busy_until = now()");
  await bed.bus.publish(envelope, "a redelivery");
  await (await bed.createCourse({ owner: "bob" })).assign(1);
  await until("the next job runs", () => started.includes("bob u1-l1"));
  expect(started).toEqual(["ada u1-l1", "bob u1-l1"]);
});

test("no job of a revoked person goes on, whether it runs, waits or is queued", async () => {
  await bed.db.query("INSERT INTO tokens (name, sha256) VALUES ('eve', '')");
  const started = [];
  const work = async (job) => {
    started.push(job.lessonId);
    await (job.lessonId === "u1-l1" ? job.wait(HOUR_MS, "Not yet.") : sleep(HOUR_MS, null, { signal: job.stopping }));
  };
  await bed.run([teacher(1, work)], { LEARN_ACK_WAIT_MS: "400" });
  const course = await bed.createCourse({ owner: "eve" });
  await course.assign(3);
  await until("the second job runs", () => started.length === 2);

  await bed.db.query("UPDATE tokens SET revoked_at = now() WHERE name = 'eve'");
  await wakeJobs(bed, { person: "eve" });
  expect(await course.idle()).toMatchObject({ status: "paused", reason: expect.stringContaining("was revoked") });
  expect(started).toEqual(["u1-l1", "u1-l2"]);
});
