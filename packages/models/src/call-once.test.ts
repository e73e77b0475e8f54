import type { RecordedCall } from "@coursewright/contracts";
import { meterService } from "@coursewright/meter";
import { type Job, type Platform, reclaimJobs, sideBySide } from "@coursewright/platform";
import {
  A_CENT_A_CALL,
  askKnot,
  KNOT,
  type Knot,
  knotProvider,
  ledgerOf,
  teacher,
} from "@coursewright/testkit/metering";
import { type CourseWishes, mortal, startTestbed, type TestCourse, until } from "@coursewright/testkit/platform";
import { afterAll, afterEach, describe, expect, test } from "vitest";
import { journaledCalls } from "./journal.ts";
import { answerRelayRequest, leaseRelayRequest } from "./relay.ts";

const bed = await startTestbed();
afterEach(bed.reset);
afterAll(bed.close);

const oneKnot = teacher((job) => askKnot(job, "knot"));
/** The stand-in's reply is five tokens. */
const REPLY_MICROS = 50;

async function assigned(wishes: CourseWishes = {}): Promise<TestCourse> {
  const course = await bed.createCourse({ price: A_CENT_A_CALL, ...wishes });
  await course.publish("lesson.assigned", { lessonId: "u1-l1" });
  return course;
}

function keeping(answers: Knot[], step = "knot"): (job: Job) => Promise<unknown> {
  return async (job) => answers.push(await askKnot(job, step));
}

test("no answer from the meter means no call", async () => {
  const provider = await knotProvider();
  await bed.run([oneKnot], provider.env);
  const course = await assigned();
  await until("the job is put off", () => bed.logs.some(({ reason }) => /meter did not answer/.test(String(reason))));
  expect(provider.calls).toEqual([]);

  await bed.run([meterService({})]);
  expect(await course.idle()).toMatchObject({ status: "building" });
  expect(provider.calls).toHaveLength(1);
});

test.for([
  ["before its call is sent", "SET sends", 0],
  ["once its reply is journaled", "INSERT INTO journal", REPLY_MICROS],
] as const)("a course that is deleted %s leaves no hold open", async ([, statement, spent]) => {
  const provider = await knotProvider();
  const deleting = (real: Platform): Platform => ({
    ...real,
    db: {
      ...real.db,
      async query(sql, params) {
        if (sql.includes(statement) && (await ledgerOf(real.db)).flying > 0) await real.db.query("DELETE FROM courses");
        return real.db.query(sql, params);
      },
    },
  });
  await bed.run([meterService({}), oneKnot], provider.env, deleting);
  await assigned();
  await until("the job has failed", () => bed.logs.some(({ msg }) => msg.startsWith("failed")));
  expect(await ledgerOf(bed.db)).toEqual({ spent, flying: 0 });
});

describe("a journaled call is never made twice", () => {
  test("when its job fails and runs again, bad replies included", async () => {
    const provider = await knotProvider({ answer: ({ step }) => (step === "b" ? "Prose." : KNOT) });
    let runs = 0;
    const flaky = teacher(async (job) => {
      await sideBySide([askKnot(job, "a"), askKnot(job, "b")]);
      if (++runs < 3) throw new Error("Not this time.");
    });
    await bed.run([meterService({}), flaky], provider.env);
    await (await assigned()).idle();
    expect(runs).toBe(3);
    expect(provider.calls.map(({ step }) => step).sort()).toEqual(["a", "b", "b/again-1"]);
  });

  test.each(["meter.reserve", "meter.settle"])("when the reply to %s is lost", async (lost) => {
    const provider = await knotProvider();
    let losses = 0;
    const lossy = (real: Platform): Platform => ({
      ...real,
      bus: {
        ...real.bus,
        async request(name, body) {
          const reply = await real.bus.request(name, body);
          if (name === lost && losses++ === 0) throw new Error("TIMEOUT");
          return reply;
        },
      },
    });
    await bed.run([meterService({}), oneKnot], provider.env, lossy);
    await (await assigned()).idle();
    expect([losses, provider.calls.length]).toEqual([2, 1]);
    expect(await ledgerOf(bed.db)).toEqual({ spent: REPLY_MICROS, flying: 0 });
  });

  test("when its worker dies before settling, and the next worker settles the real cost", async () => {
    const provider = await knotProvider();
    const life = mortal();
    const dyingAtSettle = (real: Platform): Platform =>
      life.wrap({
        ...real,
        bus: {
          ...real.bus,
          request(name, body) {
            if (name !== "meter.settle") return real.bus.request(name, body);
            life.kill();
            return Promise.reject(new Error("Killed."));
          },
        },
      });
    await bed.run([meterService({})]);
    await bed.run([oneKnot], provider.env, dyingAtSettle);
    const course = await assigned();
    await until("the worker is dead", () => life.dead);
    expect(await ledgerOf(bed.db)).toEqual({ spent: 0, flying: 10_000 });

    await reclaimJobs(bed.db);
    await bed.run([oneKnot], provider.env);
    await course.idle();
    expect(provider.calls).toHaveLength(1);
    expect(await ledgerOf(bed.db)).toEqual({ spent: REPLY_MICROS, flying: 0 });
  });

  test("when the service is told to stop while the provider is answering", async () => {
    const stopping = Promise.withResolvers<void>();
    const provider = await knotProvider({ answer: () => stopping.promise.then(() => KNOT) });
    const services = [meterService({}), teacher((job) => askKnot(job, "a").then(() => askKnot(job, "b")))];
    const first = await bed.run(services, { ...provider.env, LEARN_SHUTDOWN_GRACE_MS: "600000" });
    const course = await assigned();
    await until("the provider has the call", () => provider.calls.length > 0);
    await Promise.all([first.stop(), stopping.resolve()]);
    expect(await ledgerOf(bed.db)).toEqual({ spent: REPLY_MICROS, flying: 0 });

    await bed.run(services, provider.env);
    await course.idle();
    expect(provider.calls.map(({ step }) => step)).toEqual(["a", "b"]);
  });
});

test("A worker dies after the provider accepted its call: the hold counts as spent", async () => {
  const life = mortal();
  const provider = await knotProvider({ fault: () => void life.kill() });
  await bed.run([meterService({})]);
  await bed.run([oneKnot], provider.env, life.wrap);
  const course = await assigned();
  await until("the worker is dead", () => life.dead);

  await reclaimJobs(bed.db);
  await bed.run([oneKnot], provider.env);
  await course.idle();
  expect(provider.calls).toHaveLength(2);
  expect(await ledgerOf(bed.db)).toEqual({ spent: 10_000 + REPLY_MICROS, flying: 0 });
});

test("a reply that arrives while the database is down is kept, and not bought again", async () => {
  let failures = 0;
  const provider = await knotProvider({
    fault() {
      failures = 3;
      return undefined;
    },
  });
  await bed.run([meterService({})]);
  await bed.run([oneKnot], provider.env, (real) => ({
    ...real,
    db: {
      ...real.db,
      query: (sql, params) =>
        sql.includes("journal") && failures > 0 && failures-- > 0
          ? Promise.reject(new Error("The database is down."))
          : real.db.query(sql, params),
    },
  }));
  await (await assigned()).idle();
  expect(provider.calls).toHaveLength(1);
  expect(await ledgerOf(bed.db)).toEqual({ spent: REPLY_MICROS, flying: 0 });
});

describe("relay", () => {
  const ANY = { owner: "operator", roles: undefined, courseId: undefined };
  const next = () => until("a request is relayed", () => leaseRelayRequest(bed.db, ANY));
  const relayed = (count = 1) =>
    until(
      "a request waits",
      async () => (await bed.db.query("SELECT 1 FROM journal WHERE relay_request IS NOT NULL"))[count - 1],
    );

  test("a request is leased whole to one answerer, and its first answer is final", async () => {
    const answers: Knot[] = [];
    await bed.run([meterService({}), teacher(keeping(answers))]);
    const course = await assigned({ engine: "relay", price: undefined });
    const request = await next();
    expect(request).toMatchObject({ courseId: course.id, role: "teacher", step: "knot" });
    expect(request.text).toMatch(/Name a knot\..*mooring.*"required":\["knot"\]/s);
    expect(await leaseRelayRequest(bed.db, ANY)).toBeUndefined();

    expect(await answerRelayRequest(bed, "operator", request.id, JSON.stringify(KNOT))).toBe("taken");
    expect(await answerRelayRequest(bed, "operator", request.id, "{}")).toBe("answered");
    await course.idle();
    expect(answers).toEqual([KNOT]);
    expect(await ledgerOf(bed.db)).toEqual({ spent: 0, flying: 0 });
  });

  test("a request goes only to its owner and the roles asked for, and is offered again when its lease ends", async () => {
    await bed.run([meterService({}), oneKnot]);
    await assigned({ engine: "relay" });
    await relayed();
    for (const other of [{ owner: "eve" }, { roles: ["reviewer" as const] }, { courseId: crypto.randomUUID() }]) {
      expect(await leaseRelayRequest(bed.db, { ...ANY, ...other })).toBeUndefined();
    }
    const { id } = await next();
    expect(await answerRelayRequest(bed, "eve", id, "{}")).toBe("unknown");

    await bed.db.query("UPDATE journal SET relay_leased_until = now() - interval '1 second'");
    expect(await leaseRelayRequest(bed.db, { ...ANY, roles: ["teacher"] })).toMatchObject({ id });
  });

  test("a person's request is offered before a batch's older one", async () => {
    await bed.run([meterService({}), oneKnot]);
    const batch = await assigned({ engine: "relay", lane: "batch" });
    await relayed();
    const own = await assigned({ engine: "relay" });
    await relayed(2);
    expect([await next(), await next()].map(({ courseId }) => courseId)).toEqual([own.id, batch.id]);
  });

  test("an answer that does not fit brings a new request that says why, with no key in it", async () => {
    const key = "a-key-that-the-answerer-could-see";
    await bed.run([meterService({}), oneKnot], { GEMINI_API_KEY: key });
    const course = await assigned({ engine: "relay" });
    await answerRelayRequest(bed, "operator", (await next()).id, `\0 ${key}`);
    const again = await next();
    expect(again).toMatchObject({ step: "knot/again-1", context: expect.stringContaining("It was not JSON") });
    expect(JSON.stringify([again, await journaledCalls(bed.db, course.id)])).not.toContain(key);
  });

  test("a request outlives its worker, and is held for once", async () => {
    const first = await bed.run([meterService({}), oneKnot]);
    const course = await assigned({ engine: "relay" });
    const { id } = await next();
    await first.stop();
    await answerRelayRequest(bed, "operator", id, JSON.stringify(KNOT));

    const answers: Knot[] = [];
    await bed.run([meterService({}), teacher(keeping(answers))]);
    await course.idle();
    expect(answers).toEqual([KNOT]);
    expect(await bed.db.query("SELECT in_flight FROM ledger")).toEqual([{ in_flight: false }]);
  });

  test("a stopped course offers nothing, and leaves nothing held when it resumes on another engine", async () => {
    const provider = await knotProvider();
    await bed.run([meterService({}), oneKnot], provider.env);
    const course = await assigned({ engine: "relay", capUsd: 0.015 });
    await relayed();
    await course.stop();
    await course.idle();
    expect(await leaseRelayRequest(bed.db, ANY)).toBeUndefined();

    await course.resume({ engine: "gemini" });
    await course.idle();
    expect(await ledgerOf(bed.db)).toEqual({ spent: REPLY_MICROS, flying: 0 });
  });
});

describe("a recording", () => {
  const recording = `up_${"0".repeat(32)}`;

  async function record(...steps: string[]): Promise<void> {
    const provider = await knotProvider({ answer: () => ({ knot: "recorded" }) });
    const work = teacher((job) => sideBySide(steps.map((step) => askKnot(job, step))));
    const replica = await bed.run([meterService({}), work], provider.env);
    const course = await assigned();
    await course.idle();
    await replica.stop();
    await upload(await journaledCalls(bed.db, course.id));
    await bed.db.query("DELETE FROM holds");
  }

  async function upload(calls: RecordedCall[]): Promise<void> {
    await bed.db.query("INSERT INTO uploads (id, owner, name) VALUES ($1, 'operator', 'recording')", [recording]);
    for (const call of calls) {
      const file = [recording, `${call.step}.json`, Buffer.from(JSON.stringify(call))];
      await bed.db.query("INSERT INTO upload_files (upload_id, path, bytes) VALUES ($1, $2, $3)", file);
    }
  }

  test("is replayed by step key, with no key and at no cost", async () => {
    await record("lesson/u1-l1");
    const answers: Knot[] = [];
    await bed.run([meterService({}), teacher(keeping(answers, "lesson/u1-l1"))]);
    await (await assigned({ engine: "replay", recording, price: undefined })).idle();
    expect(answers).toEqual([{ knot: "recorded" }]);
    expect(await ledgerOf(bed.db)).toEqual({ spent: 0, flying: 0 });
  });

  test("with a missing step is an error, never a guess", async () => {
    await record("lesson/u1-l2");
    await bed.run([meterService({}), teacher(keeping([], "lesson/u1-l1"))]);
    const { lessons } = await (await assigned({ engine: "replay", recording })).idle("teacher");
    expect(lessons.get("u1-l1")).toEqual({
      state: "failed",
      reason: "The recording has no reply for lesson/u1-l1. Record this build again.",
    });
  });

  test("that is made again keeps each reply whose request is unchanged", async () => {
    await record("same", "changed");
    const provider = await knotProvider();
    const answers: Knot[] = [];
    const work = teacher(async (job) => {
      answers.push(await askKnot(job, "same"), await askKnot(job, "changed", { instruction: "Name a hitch." }));
    });
    await bed.run([meterService({}), work], provider.env);
    await (await assigned({ recording })).idle();
    expect(answers).toEqual([{ knot: "recorded" }, KNOT]);
    expect(provider.calls.map(({ step }) => step)).toEqual(["changed"]);
  });
});
