import { Brief, type Envelope } from "@coursewright/contracts";
import { startTestbed, type TestCourse, until } from "@coursewright/testkit/platform";
import { connect } from "nats";
import { afterAll, afterEach, describe, expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { setting } from "../setting.ts";
import { insertArtifact } from "../store/artifacts.ts";
import { reviveJobs } from "../store/inbox.ts";
import { commitToCourse } from "../store/outbox.ts";
import type { Job } from "./job.ts";
import { GiveUp, Park, Postpone } from "./outcomes.ts";
import { on, type Service } from "./service.ts";

const bed = await startTestbed();
afterEach(bed.reset);
afterAll(bed.close);

const UNSAID = Object.fromEntries(Object.keys(Brief.shape).map((field) => [field, null]));
const BRIEF = Brief.parse({ ...UNSAID, request: "Knots", subject: "Knots", lessons: 1, steps: 3 });

function intake(handle: (job: Job) => Promise<void>): Service {
  return { name: "intake", slots: 2, handlers: [on("course.requested", (_, job) => handle(job))] };
}

async function writeBrief(job: Job): Promise<void> {
  job.publish("brief.ready", { brief: job.save("brief", "course", BRIEF) });
}

async function requested(): Promise<TestCourse> {
  const course = await bed.createCourse();
  await course.publish("course.requested", {});
  return course;
}

async function firstEnvelope(): Promise<Envelope> {
  const [row] = await bed.db.query<{ envelope: Envelope }>("SELECT envelope FROM outbox ORDER BY seq LIMIT 1");
  if (!row) throw new Error("Nothing was published.");
  return row.envelope;
}

async function rawConnection(): ReturnType<typeof connect> {
  const { host, username } = new URL(bed.natsUrl);
  const connection = await connect({ servers: host, token: username });
  onTestFinished(() => connection.close());
  return connection;
}

async function untilAcked(): Promise<void> {
  const manager = await (await rawConnection()).jetstreamManager();
  await until("every delivery is acknowledged", async () => {
    const consumer = await manager.consumers.info("EVENTS", "intake_course-requested_interactive");
    return consumer.num_pending + consumer.num_ack_pending === 0;
  });
}

const untilJobIs = (state: string): Promise<unknown> =>
  until(`the job is ${state}`, async () => (await bed.db.query("SELECT 1 FROM inbox WHERE state = $1", [state]))[0]);
const artifacts = (): Promise<unknown[]> => bed.db.query("SELECT kind, version FROM artifacts ORDER BY version");
const deadLetters = (): Promise<unknown[]> =>
  bed.db.query("SELECT service, message, reason FROM dead_letters ORDER BY id");

describe("a handler commits once", () => {
  test("a second delivery changes nothing", async () => {
    let runs = 0;
    await bed.run([intake((job) => writeBrief(job).finally(() => runs++))]);
    const course = await requested();
    await untilJobIs("done");

    await bed.bus.publish(await firstEnvelope(), "a second copy");
    await untilAcked();
    expect(runs).toBe(1);
    expect(await artifacts()).toEqual([{ kind: "brief", version: 1 }]);
    expect(await course.events()).toEqual(["course.requested", "brief.ready"]);
  });

  test("a worker that lost its job to another commits nothing", async () => {
    const thaw = Promise.withResolvers<void>();
    let runs = 0;
    const replica = await bed.run([
      intake(async (job) => {
        if (++runs === 1) await thaw.promise;
        await writeBrief(job);
      }),
    ]);
    const course = await requested();
    await until("the first worker has the job", () => runs === 1);
    await bed.db.query("UPDATE inbox SET lease = NULL, busy_until = NULL");
    await bed.bus.publish(await firstEnvelope(), "a redelivery");
    await untilJobIs("done");

    thaw.resolve();
    await replica.stop();
    expect(await artifacts()).toEqual([{ kind: "brief", version: 1 }]);
    expect(await course.events()).toEqual(["course.requested", "brief.ready"]);
  });

  test("a commit that fails at its last step leaves no artifact and no event", async () => {
    await bed.run([
      intake(async (job) => {
        await writeBrief(job);
        job.atCommit(() => Promise.reject(new GiveUp("No.")));
      }),
    ]);
    const course = await requested();
    await course.idle();
    expect(await artifacts()).toEqual([]);
    expect(await course.events()).toEqual(["course.requested", "course.failed"]);
  });

  test("an event goes out with its id as Nats-Msg-Id, so the bus drops a repeat", async () => {
    await bed.run([intake(async () => {})]);
    const course = await requested();
    const envelope = await firstEnvelope();
    const { streams } = await (await rawConnection()).jetstreamManager();
    const stored = await streams.getMessage("EVENTS", { last_by_subj: "events.interactive.course.requested" });
    expect(stored.header.get("Nats-Msg-Id")).toBe(envelope.id);
    expect(stored.json()).toEqual({
      id: envelope.id,
      version: 1,
      name: "course.requested",
      courseId: course.id,
      owner: "operator",
      lane: "interactive",
      traceparent: expect.stringMatching(`^00-${course.traceId}-[0-9a-f]{16}-01$`),
      payload: {},
    });

    await bed.bus.publish(envelope, envelope.id);
    expect((await streams.info("EVENTS")).state.last_seq).toBe(stored.seq);
  });

  test("every line that a job logs carries the course id", async () => {
    await bed.run([intake(async (job) => job.log.info("hello"))]);
    const course = await requested();
    await until("the job is logged", () => bed.logs.some(({ msg }) => msg === "handled"));
    const about = { courseId: course.id, service: "intake", event: "course.requested" };
    expect(bed.logs.filter(({ msg }) => msg === "hello" || msg === "handled")).toMatchObject([about, about]);
  });
});

describe("a job that fails", () => {
  test("is tried again after doubling delays, then becomes a dead letter with its event and reason", async () => {
    const delays: (number | undefined)[] = [];
    await bed.run(
      [intake(() => Promise.reject(new Error("The disk\0 is full.")))],
      { LEARN_RETRY_MS: "2" },
      (real) => ({
        ...real,
        bus: {
          ...real.bus,
          async pull(queue) {
            const delivery = await real.bus.pull(queue);
            const nak = delivery?.nak.bind(delivery);
            return delivery && Object.assign(delivery, { nak: (ms: number) => nak?.(delays[delays.push(ms) - 1]) });
          },
        },
      }),
    );
    const course = await requested();

    const reason = "The intake kept failing: The disk\0 is full.";
    expect(await course.idle()).toMatchObject({ status: "failed", reason });
    // A second is the delay for a copy that comes while the job is not due.
    expect(delays.filter((ms) => ms !== 1000)).toEqual([2, 4, 8, 16, 32]);
    expect(await deadLetters()).toEqual([{ service: "intake", message: await firstEnvelope(), reason }]);
  });

  test("in one lesson fails that lesson, and not the course", async () => {
    const giveUp = on("lesson.assigned", () => Promise.reject(new GiveUp("Too hard.")));
    await bed.run([{ name: "teacher", slots: 1, handlers: [giveUp] }]);
    const course = await bed.createCourse();
    await course.publish("lesson.assigned", { lessonId: "u1-l2" });
    await untilJobIs("dead");
    expect((await course.history()).slice(1)).toMatchObject([
      { name: "lesson.failed", payload: { lessonId: "u1-l2", reason: "Too hard." } },
    ]);
  });

  test("by killing each worker that takes it is not run a seventh time", async () => {
    const course = await requested();
    await bed.db.query("UPDATE inbox SET tries = 6");
    await bed.run([intake(writeBrief)]);
    expect(await course.idle()).toMatchObject({ reason: "The intake died each time it took course.requested." });
  });

  test("for a setting that the user must correct is parked at once", async () => {
    await bed.run([intake(async (job) => void setting(job.env, "LEARN_KNOT", z.literal("reef", "it must be reef")))], {
      LEARN_KNOT: "granny",
    });
    const course = await requested();
    expect(await course.idle()).toMatchObject({
      status: "paused",
      reason: "LEARN_KNOT is not valid: it must be reef.",
    });
  });

  test("for a while through no fault of its own uses up no try", async () => {
    let runs = 0;
    await bed.run([intake(async () => (++runs === 1 ? Promise.reject(new Postpone("Not yet.")) : undefined))]);
    await (await requested()).idle();
    expect(runs).toBe(2);
    expect(await bed.db.query("SELECT state, tries FROM inbox")).toEqual([{ state: "done", tries: 1 }]);
  });
});

test("a malformed event is a dead letter and blocks nothing", async () => {
  await bed.run([{ ...intake(writeBrief), slots: 1 }]);
  const junk = ["not JSON \0", "{}", JSON.stringify({ version: "2" })];
  const jetstream = (await rawConnection()).jetstream();
  for (const text of junk) await jetstream.publish("events.interactive.course.requested", text);
  await requested();

  await untilJobIs("done");
  await untilAcked();
  const reason = expect.stringContaining("Not an event that this version knows");
  expect(await deadLetters()).toEqual(junk.map((message) => ({ service: "intake", message, reason })));
});

describe("parking", () => {
  const revive = (course: TestCourse): Promise<void> => commitToCourse(bed, course, (tx) => reviveJobs(tx, course.id));

  test.each([
    { error: new Park("Fix the key."), status: "paused", revivals: 0 },
    { error: new GiveUp("Fix the key."), status: "failed", revivals: 1 },
  ])("a $status job waits with its reason, and runs again when it is revived", async ({ error, status, revivals }) => {
    const seen: number[] = [];
    await bed.run([intake(async (job) => (seen.push(job.revivals) === 1 ? Promise.reject(error) : undefined))]);
    const course = await requested();
    expect(await course.idle()).toMatchObject({ status, reason: "Fix the key." });
    await untilAcked();

    await revive(course);
    await untilJobIs("done");
    expect(seen).toEqual([0, revivals]);
    expect(await deadLetters()).toEqual([]);
  });

  test("a job is not parked for a reason that a resume may just have removed", async () => {
    const course = await bed.createCourse();
    let runs = 0;
    await bed.run([
      intake(async () => {
        if (++runs > 1) return;
        await course.resume();
        throw new Park("The cap is reached.");
      }),
    ]);
    await course.publish("course.requested", {});
    await untilJobIs("done");
    expect(await course.events()).toEqual(["course.requested", "course.resumed"]);
  });
});

test.each(["before the handler runs", "while it runs"])(
  "an event about work superseded %s is dropped",
  async (when) => {
    const course = await bed.createCourse();
    const newVersion = async (): Promise<string> => {
      const id = crypto.randomUUID();
      await commitToCourse(bed, course, (tx) =>
        insertArtifact(tx, course.id, "brief", { id, key: "course", value: BRIEF }),
      );
      return id;
    };
    const brief = await newVersion();
    const early = when === "before the handler runs";
    if (early) await newVersion();

    let worked = false;
    const research = on("brief.ready", async (payload, job) => {
      await job.current("brief", payload.brief);
      worked = true;
      await newVersion();
      job.publish("course.ready", {});
    });
    await bed.run([{ name: "researcher", slots: 1, handlers: [research] }]);
    await course.publish("brief.ready", { brief });
    await untilJobIs("done");
    expect(worked).toBe(!early);
    expect(await course.events()).toEqual(["brief.ready"]);
  },
);
