import { type Forecast, THINKING, toMicros, toUsd, UsageError } from "@coursewright/contracts";
import { castFor, Skipped } from "@coursewright/models";
import { type Job, on, type Service, sideBySide } from "@coursewright/platform";
import {
  A_CENT_A_CALL,
  askKnot,
  billedMicros,
  knotProvider,
  ledgerOf,
  TO_THE_LIMIT,
  teacher,
} from "@coursewright/testkit/metering";
import { type CourseWishes, startTestbed, type TestCourse, until } from "@coursewright/testkit/platform";
import { afterAll, afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { expectedLesson } from "./expected-cost.ts";
import { meterService } from "./service.ts";

const bed = await startTestbed();
afterEach(bed.reset);
afterAll(bed.close);

const meter = meterService({});
const steps = ({ calls }: { calls: { step: string }[] }): string[] => calls.map(({ step }) => step);

async function withLessons(count: number, wishes: CourseWishes): Promise<TestCourse> {
  const course = await bed.createCourse(wishes);
  await course.assign(count);
  return course;
}

/** A teacher whose lessons are approved as soon as `work` is done. */
function approving(work: (job: Job) => Promise<unknown>, slots?: number): Service {
  return teacher(async (job) => {
    await work(job);
    job.publish("lesson.approved", { lessonId: job.lessonId ?? "", lesson: crypto.randomUUID(), problems: 0 });
  }, slots);
}

const readyLessons = async (course: TestCourse): Promise<string[]> =>
  [...(await course.idle("meter", "teacher")).lessons].flatMap(([id, { state }]) => (state === "ready" ? id : []));

test("The cap fits one call and eight start at once, over two meters: one runs, and the total stays under the cap", async () => {
  const provider = await knotProvider(TO_THE_LIMIT);
  await bed.run([meter]);
  await bed.run([meter]);
  await bed.run([teacher((job) => sideBySide([..."abcdefgh"].map((step) => askKnot(job, step))))], provider.env);
  const course = await withLessons(1, { price: A_CENT_A_CALL, capUsd: 0.019 });

  expect(await course.idle()).toMatchObject({ status: "paused", reason: expect.stringContaining("cap of $0.02") });
  expect(provider.calls).toHaveLength(1);
  expect(await ledgerOf(bed.db)).toEqual({ spent: 10_000, flying: 0 });
});

test("calls that only holds keep apart all run, one after another", async () => {
  const provider = await knotProvider();
  await bed.run([meter, teacher((job) => sideBySide([..."abc"].map((step) => askKnot(job, step))))], provider.env);
  const course = await withLessons(1, { price: A_CENT_A_CALL, capUsd: 0.011 });
  expect(await course.idle()).toMatchObject({ status: "building" });
  expect(steps(provider).sort()).toEqual(["a", "b", "c"]);
});

describe("A restart; an empty budget setting", () => {
  test("a restart gives no fresh budget", async () => {
    const provider = await knotProvider(TO_THE_LIMIT);
    const services = () => [meterService({}), teacher((job) => askKnot(job, job.lessonId ?? ""))];
    const before = await bed.run(services(), provider.env);
    const course = await withLessons(1, { price: A_CENT_A_CALL, capUsd: 0.015 });
    await course.idle();
    await before.stop();

    await bed.run(services(), provider.env);
    await course.publish("lesson.assigned", { lessonId: "u1-l2" });
    expect(await course.idle()).toMatchObject({ status: "paused", reason: expect.stringContaining("$0.01 is spent") });
    expect(steps(provider)).toEqual(["u1-l1"]);
  });

  test.each(["", " ", "0", "-1", "none", "Infinity"])('a budget of "%s" is an error, never "no cap"', (budget) => {
    const start = () => meterService({ LEARN_DAILY_CAP_USD: budget });
    expect(start).toThrow(UsageError);
    expect(start).toThrow(/^LEARN_DAILY_CAP_USD is .* US dollars above 0/);
  });
});

describe("Research takes $7 of a $10 cap", () => {
  const aDollarACall = { price: { input: 0, output: 1000 }, capUsd: 10 };
  const researcher = (work: (job: Job) => Promise<void>): Service => ({
    name: "researcher",
    slots: 1,
    handlers: [on("brief.ready", (_, job) => work(job))],
  });

  test("research and planning get at most 35%, so the lessons still get written", async () => {
    const provider = await knotProvider(TO_THE_LIMIT);
    const greedy = researcher(async (job) => {
      for (const area of "abcdefg") await askKnot(job, `research/${area}`, { role: "researcher" });
    });
    await bed.run([meter, greedy, approving((job) => askKnot(job, job.lessonId ?? ""), 1)], provider.env);
    const course = await bed.createCourse(aDollarACall);
    await course.publish("brief.ready", { brief: crypto.randomUUID() });
    expect((await course.idle()).reason).toContain("Research and planning may take 35% of the $10.00 cap");
    expect(await ledgerOf(bed.db)).toEqual({ spent: toMicros(3), flying: 0 });

    for (const lessonId of ["u1-l1", "u1-l2"]) {
      await course.publish("lesson.assigned", { lessonId });
      expect(await readyLessons(course)).toContain(lessonId);
    }
  });

  test("research that the course can do without is skipped sooner, which leaves room for the plan", async () => {
    const provider = await knotProvider(TO_THE_LIMIT);
    const thrifty = researcher(async (job) => {
      for (const area of "abcdefg") {
        await askKnot(job, `research/${area}`, { role: "researcher", optional: true }).catch((error: unknown) => {
          if (!(error instanceof Skipped)) throw error;
        });
      }
      await askKnot(job, "plan", { role: "curriculum" });
    });
    await bed.run([meter, thrifty], provider.env);
    const course = await bed.createCourse(aDollarACall);
    await course.publish("brief.ready", { brief: crypto.randomUUID() });
    expect(await course.idle()).toMatchObject({ status: "building" });
    expect(steps(provider)).toEqual(["research/a", "research/b", "plan"]);
  });
});

describe("when money is short", () => {
  /** Each lesson is two calls that together cost what the meter expects of a lesson. Returns that cost too. */
  function twoCallLessons(): { service: Service; wishes: CourseWishes; lessonUsd: number; thinkingTokens: number } {
    const wishes = { engine: "gemini", price: A_CENT_A_CALL, review: false } as const;
    const { micros } = expectedLesson({ cast: castFor(wishes, {}), review: false, cheaper: false, at: new Date() });
    const maxOutputTokens = Math.floor(micros / A_CENT_A_CALL.output / 2);
    const service = approving(async (job) => {
      for (const part of ["write", "repair"]) await askKnot(job, `${job.lessonId}/${part}`, { maxOutputTokens });
    });
    return { service, wishes, lessonUsd: toUsd(micros), thinkingTokens: maxOutputTokens - 5 };
  }

  test("earlier lessons go first, so a paused course is a usable beginning", async () => {
    const { service, wishes, lessonUsd, thinkingTokens } = twoCallLessons();
    const provider = await knotProvider({ thinkingTokens });
    await bed.run([meter, service], provider.env);
    const course = await withLessons(5, { ...wishes, capUsd: lessonUsd * 2.2 });
    expect(await readyLessons(course)).toEqual(["u1-l1", "u1-l2"]);
    expect(await course.idle("teacher")).toMatchObject({ status: "paused" });
    expect(provider.calls).toHaveLength(4);
  });

  test("The cap is hit at lesson 3, then raised: no finished call is repeated", async () => {
    const { service, wishes, lessonUsd, thinkingTokens } = twoCallLessons();
    const provider = await knotProvider({ thinkingTokens });
    await bed.run([meter, service], provider.env);
    const course = await withLessons(4, { ...wishes, capUsd: lessonUsd * 2.7 });
    expect(await readyLessons(course)).toEqual(["u1-l1", "u1-l2"]);
    expect(steps(provider)).toContain("u1-l3/write");

    await course.resume({ capUsd: lessonUsd * 10 });
    expect(await readyLessons(course)).toHaveLength(4);
    expect([provider.calls.length, new Set(steps(provider)).size]).toEqual([8, 8]);
    expect(await ledgerOf(bed.db)).toEqual({ spent: billedMicros(provider, A_CENT_A_CALL), flying: 0 });
  });

  test("the cheaper model takes over in time to finish, says so once, and gives way when the cap is raised", async () => {
    const cast = castFor({ engine: "gemini" }, {});
    const usdOfThree = (cheaper: boolean): number =>
      3 * toUsd(expectedLesson({ cast, review: false, cheaper, at: new Date() }).micros);
    const provider = await knotProvider();
    await bed.run([meter, approving((job) => askKnot(job, job.lessonId ?? ""))], provider.env);
    const course = await withLessons(3, { review: false, capUsd: (usdOfThree(false) + usdOfThree(true)) / 2 });
    expect(await readyLessons(course)).toHaveLength(3);
    expect(provider.calls.map(({ model }) => model)).toEqual(Array(3).fill(cast.teacher.cheaper));

    await course.resume({ capUsd: 10 });
    await course.publish("lesson.assigned", { lessonId: "u2-l1" });
    await course.idle("teacher");
    expect(provider.calls.at(-1)?.model).toBe(cast.teacher.model);
    expect((await course.history()).filter(({ name }) => name === "course.economised")).toMatchObject([
      { payload: { reason: expect.stringContaining(`${cast.teacher.cheaper} takes over the writing.`) } },
    ]);
  });
});

test("Thinking tokens reported apart are billed right, and so are cached ones", async () => {
  const provider = await knotProvider({ thinkingTokens: 700, cachedShare: 0.5 });
  await bed.run([meter, teacher((job) => askKnot(job, "knot"))], provider.env);
  await (await withLessons(1, { model: "gemini-4-argon" })).idle();
  const [{ billed } = expect.unreachable()] = provider.calls;
  expect([billed.output, billed.cacheRead > 0]).toEqual([705, true]);
  const spent = billed.input * 4 + 705 * 20 + Math.ceil(billed.cacheRead / 5);
  expect(await ledgerOf(bed.db)).toEqual({ spent, flying: 0 });
});

test("--max-calls stops a build that costs nothing, and a resume allows more", async () => {
  const provider = await knotProvider({}, "openai");
  await bed.run([meter, teacher((job) => sideBySide([..."abc"].map((step) => askKnot(job, step))))], provider.env);
  const course = await withLessons(1, {
    engine: "openai",
    model: "qwen3",
    price: { input: 0, output: 0 },
    maxCalls: 2,
  });
  expect((await course.idle()).reason).toMatch(/made its 2 model calls.*learn resume --max-calls/);
  expect(provider.calls).toHaveLength(2);

  await course.resume({ maxCalls: 3 });
  expect(await course.idle()).toMatchObject({ status: "building" });
  expect(steps(provider).sort()).toEqual(["a", "b", "c"]);
});

test("a 429 pauses its provider for every replica, and costs nothing", async () => {
  const provider = await knotProvider({ fault: () => (provider.calls.length === 1 ? "rate-limit" : undefined) });
  const waiting = new Set<string>();
  for (const replica of ["first", "second"]) {
    await bed.run([meter, teacher((job) => askKnot(job, "knot"), 1)], provider.env, (real) => ({
      ...real,
      bus: {
        ...real.bus,
        async request(name, body) {
          const reply = await real.bus.request(name, body);
          // The stand-in's delay is short, so it is stretched until this test ends it.
          if ("pauseMs" in body) await bed.db.query("UPDATE provider_pauses SET until = until + interval '1 hour'");
          if ("outcome" in reply && reply.outcome === "wait") waiting.add(replica);
          return reply;
        },
      },
    }));
  }
  const first = await withLessons(1, { price: A_CENT_A_CALL });
  await until("the replica that got the 429 waits", () => waiting.size === 1);
  const second = await withLessons(1, { price: A_CENT_A_CALL });
  await until("the other replica waits too", () => waiting.size === 2);
  expect(provider.calls).toHaveLength(1);
  expect(await ledgerOf(bed.db)).toEqual({ spent: 0, flying: 0 });

  await bed.db.query("DELETE FROM provider_pauses");
  await Promise.all([first.idle(), second.idle()]);
  expect(provider.calls.map(({ fault }) => fault)).toEqual(["rate-limit", undefined, undefined]);
});

describe("a forecast", () => {
  const request = { cast: castFor({ engine: "gemini" }, {}), lessons: 4, review: true, capUsd: 5, course: null };
  const forecast = async (changes: object): Promise<Forecast> =>
    (await bed.bus.request("meter.forecast", { ...request, ...changes })) as Forecast;

  test("grows with lessons and review, and shrinks with the cheaper model", async () => {
    await bed.run([meter]);
    const [usual, longer, unreviewed] = await Promise.all([
      forecast({}),
      forecast({ lessons: 8 }),
      forecast({ review: false }),
    ]);
    expect([longer.usd > usual.usd, longer.calls > usual.calls]).toEqual([true, true]);
    expect([unreviewed.usd < usual.usd, unreviewed.calls < usual.calls]).toEqual([true, true]);
    expect(usual.cheaperUsd).toBeLessThan(usual.usd);
  });

  test("allows for thinking", () => {
    const cast = castFor({ engine: "gemini", price: { input: 0, output: 1 } }, {});
    const { calls, micros } = expectedLesson({ cast, review: false, cheaper: false, at: new Date() });
    expect(micros / calls).toBeGreaterThan(THINKING.teacher.usual + 500);
  });

  test.each(["2026-12-26", "2027-01-02"])("on %s offers the most lessons and the least cap that do", async (day) => {
    vi.setSystemTime(day);
    onTestFinished(() => void vi.useRealTimers());
    await bed.run([meter]);
    const short = { lessons: 30, capUsd: 2 };
    const { lessons, capUsd, otherwise } = (await forecast(short)).shortfall ?? expect.unreachable();
    const changes = [{ lessons }, { lessons: lessons + 1 }, { capUsd }, { capUsd: capUsd - 0.1 }];
    const fits = await Promise.all(changes.map(async (change) => !(await forecast({ ...short, ...change })).shortfall));
    expect(fits).toEqual([true, false, true, false]);
    expect(otherwise).toContain("gemini-3.5-flash-lite takes over the writing, and reviews its own work");
    expect((await forecast({ lessons: 12 })).shortfall).toBeNull();
  });

  test("with the outline counts what the groundwork really cost", async () => {
    const provider = await knotProvider(TO_THE_LIMIT);
    const interview = on("course.requested", async (_, job) => void (await askKnot(job, "interview")));
    await bed.run([meter, { name: "intake", slots: 1, handlers: [interview] }], provider.env);
    const course = await bed.createCourse({ price: A_CENT_A_CALL });
    await course.publish("course.requested", {});
    await course.idle();
    expect(await forecast({ course: { id: course.id, planned: true }, lessons: 0 })).toMatchObject({
      calls: 1,
      usd: 0.01,
    });
  });

  test("is refused for a model with no known price", async () => {
    await bed.run([meter]);
    const cast = castFor({ engine: "gemini", model: "brand-new" }, {});
    expect(await forecast({ cast })).toEqual({ refused: expect.stringContaining("--price IN,OUT") });
  });
});
