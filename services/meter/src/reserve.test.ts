import { NO_USAGE, type Reservation, type Reserve, type Settle } from "@coursewright/contracts";
import { castFor } from "@coursewright/models";
import type { Env } from "@coursewright/platform";
import { A_CENT_A_CALL, ledgerOf } from "@coursewright/testkit/metering";
import { type CourseWishes, startTestbed, type TestCourse } from "@coursewright/testkit/platform";
import { afterAll, afterEach, describe, expect, test, vi } from "vitest";
import { reserve } from "./reserve.ts";
import { meterSettings } from "./settings.ts";
import { settle } from "./settle.ts";

const bed = await startTestbed();
afterEach(() => void vi.useRealTimers());
afterEach(bed.reset);
afterAll(bed.close);

const CENT = 10_000;

function priced(wishes: CourseWishes = {}): Promise<TestCourse> {
  return bed.createCourse({ price: A_CENT_A_CALL, ...wishes });
}

/** At `A_CENT_A_CALL`, it asks to hold a cent. */
function hold(course: TestCourse, holdId: string, changes: Partial<Reserve> = {}, env: Env = {}): Promise<Reservation> {
  return reserve(bed, meterSettings(env), {
    holdId,
    courseId: course.id,
    step: holdId,
    role: "teacher",
    lessonId: "u1-l1",
    optional: false,
    cast: castFor(course.options, env),
    inputTokens: 1000,
    outputTokens: 1000,
    lifetimeMs: 600_000,
    ...changes,
  });
}

async function outcomes(course: TestCourse, holdIds: string[], env: Env = {}): Promise<string[]> {
  const reservations = await Promise.all(holdIds.map((holdId) => hold(course, holdId, {}, env)));
  return reservations.map(({ outcome }) => outcome);
}

function used(holdId: string, output: number, more: Partial<Settle> = {}): Promise<void> {
  return settle(bed, { holdId, usage: { ...NO_USAGE, output }, ...more });
}

const refused = (reason: RegExp): unknown => ({ outcome: "refused", reason: expect.stringMatching(reason) });

test("a person's budget spans their courses, deleted ones too, and nobody else's", async () => {
  await bed.db.query("INSERT INTO tokens (name, sha256, budget_micros) VALUES ('ada', '', $1)", [1.5 * CENT]);
  const [first, second] = [await priced({ owner: "ada" }), await priced({ owner: "ada" })];
  expect(await outcomes(first, ["a"])).toEqual(["granted"]);
  expect(await outcomes(second, ["b"])).toEqual(["wait"]);
  await used("a", 1000);
  await bed.db.query("DELETE FROM courses WHERE id = $1", [first.id]);

  expect(await hold(second, "b")).toEqual(refused(/^ada's budget of .* is reached: \$0.01 is spent in all/));
  expect(await outcomes(await priced(), ["c"])).toEqual(["granted"]);
});

describe("a hold", () => {
  test("can be reserved and settled again by its id, and counts once", async () => {
    const course = await priced({ capUsd: 0.01 });
    expect(await outcomes(course, ["a", "a"])).toEqual(["granted", "granted"]);
    expect(await ledgerOf(bed.db)).toEqual({ spent: 0, flying: CENT });

    await used("a", 300);
    await used("a", 900);
    await settle(bed, { holdId: "a", usage: null });
    await used("never reserved", 900);
    expect(await ledgerOf(bed.db)).toEqual({ spent: 3000, flying: 0 });
  });

  test("counts as spent after its deadline, until a late report corrects it", async () => {
    vi.setSystemTime("2026-12-26T12:00:00Z");
    const course = await priced({ capUsd: 0.015 });
    expect(await outcomes(course, ["a", "b"])).toEqual(["granted", "wait"]);

    vi.setSystemTime("2026-12-26T12:10:01Z");
    expect(await ledgerOf(bed.db)).toEqual({ spent: CENT, flying: 0 });
    expect(await hold(course, "b")).toEqual(refused(/cap of \$0.01 is reached.*learn resume --cap/));
    await used("a", 100);
    expect(await outcomes(course, ["b"])).toEqual(["granted"]);
  });

  test("is spent whole when no usage is reported, and at the provider's charge when there is one", async () => {
    await outcomes(await priced(), ["a", "b"]);
    await settle(bed, { holdId: "a", usage: null });
    await used("b", 900, { chargedMicros: 7 });
    expect(await ledgerOf(bed.db)).toEqual({ spent: CENT + 7, flying: 0 });
  });

  test("that is the only thing in a call's way makes it wait, and is no reason to refuse it", async () => {
    const course = await priced({ capUsd: 0.025 });
    expect(await outcomes(course, ["a", "b", "c"])).toEqual(["granted", "granted", "wait"]);
    await used("a", 500);
    expect(await outcomes(course, ["c"])).toEqual(["granted"]);
  });

  test("is refused to a course that is stopped or gone", async () => {
    const course = await priced();
    await course.stop();
    expect(await hold(course, "a")).toEqual(refused(/You stopped/));
    await bed.db.query("DELETE FROM courses");
    expect(await hold(course, "a")).toEqual(refused(/gone/));
  });
});

test("a change to the outline is planned though the groundwork has used its share, but never past the cap", async () => {
  const course = await priced({ capUsd: 0.015 });
  const plan = { role: "curriculum", lessonId: null } as const;
  expect(await hold(course, "a", plan)).toEqual(refused(/may take 35%/));
  await course.publish("plan.changed", { plan: crypto.randomUUID(), change: "Fewer lessons." });
  expect(await hold(course, "a", plan)).toMatchObject({ outcome: "granted" });
  await used("a", 1000);
  expect(await hold(course, "b", plan)).toEqual(refused(/^The cap of/));
});

test("the daily cap counts every course, deleted ones too, and starts afresh at midnight UTC", async () => {
  const env = { LEARN_DAILY_CAP_USD: "0.015" };
  vi.setSystemTime("2026-12-26T23:50:00Z");
  const [first, second] = [await priced(), await priced()];
  expect([...(await outcomes(first, ["a"], env)), ...(await outcomes(second, ["b"], env))]).toEqual([
    "granted",
    "wait",
  ]);
  await used("a", 1000);
  await bed.db.query("DELETE FROM courses WHERE id = $1", [first.id]);
  expect(await hold(second, "b", {}, env)).toEqual(refused(/a day is reached.*LEARN_DAILY_CAP_USD/));

  vi.setSystemTime("2026-12-27T00:00:01Z");
  expect(await outcomes(second, ["b"], env)).toEqual(["granted"]);
});

describe("prices", () => {
  const local = { OPENAI_BASE_URL: "http://localhost:11434/v1" };
  const hosted = { OPENAI_BASE_URL: "https://models.example.com/v1" };

  test("a hosted model with no known price is refused until --price gives one", async () => {
    for (const engine of ["gemini", "bedrock", "openai"] as const) {
      const course = await bed.createCourse({ engine, model: "brand-new" });
      expect(await hold(course, engine, {}, hosted)).toEqual(
        refused(/price of brand-new is not known.*--price IN,OUT/),
      );
      expect(await outcomes(await priced({ engine, model: "brand-new" }), [engine], hosted)).toEqual(["granted"]);
    }
  });

  test("a member with no budget gets no call to a server on a private address, unless the operator says it is free", async () => {
    await bed.db.query("INSERT INTO tokens (name, sha256, budget_micros) VALUES ('grace', 'g', 0)");
    const course = await bed.createCourse({ owner: "grace", engine: "openai", model: "qwen3", capUsd: 0.01 });
    expect(await hold(course, "a", {}, local)).toEqual(refused(/price of qwen3 is not known.*only the operator/));
    expect(await hold(course, "a", {}, { ...local, LEARN_PRICES: "qwen3=1,2" })).toEqual(refused(/^grace's budget/));
    expect(await outcomes(course, ["a"], { ...local, LEARN_PRICES: "0,0" })).toEqual(["granted"]);
    await used("a", 1000);
    expect(await ledgerOf(bed.db)).toEqual({ spent: 0, flying: 0 });
  });

  test.each([
    ["a local server takes one call at a time", local, ["granted", "wait"]],
    ["unless it is said to take more", { ...local, LEARN_OPENAI_CONCURRENCY: "2" }, ["granted", "granted"]],
    ["and a hosted one takes several", hosted, ["granted", "granted"]],
  ])("%s", async (_name, env, expected) => {
    expect(await outcomes(await priced({ engine: "openai", model: "qwen3" }), ["a", "b"], env)).toEqual(expected);
  });

  test.each([
    { from: "2026-12-31T12:00:00Z", to: "2026-12-31T12:01:00Z", held: 4500, spent: 3750 },
    { from: "2026-12-31T23:59:00Z", to: "2026-12-31T23:59:30Z", held: 9000, spent: 3750 },
    { from: "2026-12-31T23:59:00Z", to: "2027-01-01T00:01:00Z", held: 9000, spent: 7500 },
    { from: "2027-01-01T00:00:00Z", to: "2027-01-01T00:01:00Z", held: 9000, spent: 7500 },
  ])("a price that doubles on 1 January is billed right from $from to $to", async ({ from, to, held, spent }) => {
    vi.setSystemTime(from);
    await hold(await bed.createCourse({ model: "gemini-3.8-flash" }), "a");
    expect(await ledgerOf(bed.db)).toEqual({ spent: 0, flying: held });
    vi.setSystemTime(to);
    await used("a", 1000);
    expect(await ledgerOf(bed.db)).toEqual({ spent, flying: 0 });
  });

  test("a hold that is reserved again after its price rose must fit the cap at the new price", async () => {
    vi.setSystemTime("2026-12-31T12:00:00Z");
    const [roomy, tight] = [
      await bed.createCourse({ model: "gemini-3.8-flash" }),
      await bed.createCourse({ model: "gemini-3.8-flash", capUsd: 0.005 }),
    ];
    expect([...(await outcomes(roomy, ["a"])), ...(await outcomes(tight, ["b"]))]).toEqual(["granted", "granted"]);
    vi.setSystemTime("2027-01-02T12:00:00Z");
    expect([...(await outcomes(roomy, ["a"])), ...(await outcomes(tight, ["b"]))]).toEqual(["granted", "refused"]);
    expect((await ledgerOf(bed.db)).flying).toBe(9000);
  });
});

describe("a provider's limits are shared by all courses", () => {
  test("calls at once", async () => {
    const env = { LEARN_GEMINI_CONCURRENCY: "2" };
    await outcomes(await priced(), ["a", "b"], env);
    const other = await priced();
    expect(await outcomes(other, ["c"], env)).toEqual(["wait"]);
    expect(await outcomes(await priced({ engine: "bedrock" }), ["d"], env)).toEqual(["granted"]);
    await used("a", 1);
    expect(await outcomes(other, ["c"], env)).toEqual(["granted"]);
  });

  test("requests a minute", async () => {
    const env = { LEARN_GEMINI_RPM: "1" };
    vi.setSystemTime("2026-12-26T12:00:00Z");
    await outcomes(await priced(), ["a"], env);
    await used("a", 1);
    const other = await priced();
    expect(await outcomes(other, ["b"], env)).toEqual(["wait"]);
    vi.setSystemTime("2026-12-26T12:01:01Z");
    expect(await outcomes(other, ["b"], env)).toEqual(["granted"]);
  });

  test("tokens a minute: the worst case while in flight, then what was used", async () => {
    const env = { LEARN_GEMINI_TPM: "3000" };
    const course = await priced();
    expect(await outcomes(course, ["a", "b"], env)).toEqual(["granted", "wait"]);
    await used("a", 1000);
    expect(await outcomes(course, ["b"], env)).toEqual(["granted"]);
  });

  test("a call larger than a minute's tokens goes alone", async () => {
    expect(await outcomes(await priced(), ["a", "b"], { LEARN_GEMINI_TPM: "10" })).toEqual(["granted", "wait"]);
  });

  test("a pause lasts for its stated delay, and a shorter one does not end it", async () => {
    vi.setSystemTime("2026-12-26T12:00:00Z");
    const course = await priced();
    await outcomes(course, ["a", "b", "unsent"]);
    await used("a", 0, { pauseMs: 36_000 });
    await used("b", 0, { pauseMs: 1000 });
    vi.setSystemTime("2026-12-26T12:00:35.500Z");
    expect(await hold(course, "c")).toEqual({ outcome: "wait", ms: 500 });
    expect(await hold(course, "unsent")).toEqual({ outcome: "wait", ms: 500 });
    vi.setSystemTime("2026-12-26T12:00:36Z");
    expect(await outcomes(course, ["c"])).toEqual(["granted"]);
  });
});

describe("a batch leaves a person", () => {
  /** Asks for one hold after another. */
  async function inBatch(course: TestCourse, holdIds: string[], env: Env): Promise<string[]> {
    const said: string[] = [];
    for (const holdId of holdIds) said.push((await hold(course, holdId, { lane: "batch" }, env)).outcome);
    return said;
  }

  test.for([
    ["calls at once", { LEARN_GEMINI_CONCURRENCY: "4" }],
    ["requests a minute", { LEARN_GEMINI_RPM: "4" }],
    ["tokens a minute", { LEARN_GEMINI_TPM: "8000" }],
  ] as const)("a quarter of the %s", async ([, env]) => {
    const batch = await priced({ lane: "batch" });
    expect(await inBatch(batch, ["a", "b", "c", "d"], env)).toEqual(["granted", "granted", "granted", "wait"]);
    expect(await outcomes(await priced(), ["mine"], env)).toEqual(["granted"]);
  });

  test("a quarter of the day's money", async () => {
    const env = { LEARN_DAILY_CAP_USD: "0.04" };
    const batch = await priced({ lane: "batch" });
    await inBatch(batch, ["a", "b", "c"], env);
    for (const holdId of ["a", "b", "c"]) await used(holdId, 1000);
    expect(await hold(batch, "d", { lane: "batch" }, env)).toEqual(
      refused(/^Batches stop at \$0.03 of .* \$0.04 a day/),
    );
    expect(await outcomes(await priced(), ["mine"], env)).toEqual(["granted"]);
  });

  test("the next turn at a provider that takes one call at a time, and goes on afterwards", async () => {
    const env = { LEARN_GEMINI_CONCURRENCY: "1" };
    vi.setSystemTime("2026-12-26T12:00:00Z");
    const [batch, own] = [await priced({ lane: "batch" }), await priced()];
    expect(await inBatch(batch, ["a"], env)).toEqual(["granted"]);
    expect(await outcomes(own, ["mine"], env)).toEqual(["wait"]);
    await used("a", 1);
    expect(await inBatch(batch, ["b"], env)).toEqual(["wait"]);
    expect(await outcomes(own, ["mine"], env)).toEqual(["granted"]);
    await used("mine", 1);
    vi.setSystemTime("2026-12-26T12:00:02Z");
    expect(await inBatch(batch, ["b"], env)).toEqual(["granted"]);
  });
});
