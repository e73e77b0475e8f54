import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { meterService } from "@coursewright/meter";
import type { Env } from "@coursewright/platform";
import { askKnot, KNOT, type Knot, knotProvider, ledgerOf, teacher } from "@coursewright/testkit/metering";
import { type CourseWishes, startTestbed, type TestCourse } from "@coursewright/testkit/platform";
import { type FaultName, type StandInOptions, type StandInRequest, THINKS } from "@coursewright/testkit/providers";
import { afterAll, afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { journaledCalls } from "./journal.ts";
import { probeSchemas } from "./probe-schemas.ts";
import type { Prompt } from "./prompt.ts";

const bed = await startTestbed();
afterEach(bed.reset);
afterAll(bed.close);

/** Runs one lesson that asks for one knot, until it has the answer or can go no further. */
async function askOnce(
  env: Env,
  wishes: CourseWishes = {},
  prompt: Partial<Prompt<Knot>> = {},
): Promise<{ course: TestCourse; answers: Knot[]; halt: string | undefined }> {
  const answers: Knot[] = [];
  await bed.run([meterService(env), teacher(async (job) => answers.push(await askKnot(job, "knot", prompt)))], env);
  const course = await bed.createCourse(wishes);
  await course.publish("lesson.assigned", { lessonId: "u1-l1" });
  await course.idle("teacher");
  const [halt] = (await course.history()).flatMap(({ name, payload }) =>
    "reason" in payload ? `${name}: ${payload.reason}` : [],
  );
  return { course, answers, halt };
}

/** Meets the first calls with these faults and keeps every request. */
function script(...faults: FaultName[]): Pick<StandInOptions, "fault"> & { requests: StandInRequest[] } {
  const requests: StandInRequest[] = [];
  return { requests, fault: (request) => faults[requests.push(request) - 1] };
}

test.each([
  { engine: "gemini", wishes: {} },
  { engine: "bedrock", wishes: {} },
  { engine: "openai", wishes: { model: "qwen3", price: { input: 1, output: 2 } } },
] as const)("a call to $engine is reserved, made, journaled and settled", async ({ engine, wishes }) => {
  const provider = await knotProvider({}, engine);
  const { course, answers } = await askOnce(provider.env, { engine, ...wishes });
  expect(answers).toEqual([KNOT]);
  const [{ billed, model } = expect.unreachable()] = provider.calls;
  expect(await journaledCalls(bed.db, course.id)).toMatchObject([{ step: "knot", engine, model, usage: billed }]);
  expect(await bed.db.query("SELECT step, role, lesson_id, model, input_tokens, output_tokens FROM ledger")).toEqual([
    {
      step: "knot",
      role: "teacher",
      lesson_id: "u1-l1",
      model,
      input_tokens: billed.input,
      output_tokens: billed.output,
    },
  ]);
  expect(await ledgerOf(bed.db)).toEqual({ spent: expect.toSatisfy((micros) => micros > 0), flying: 0 });
});

test("a prompt with no material is still a request that the provider takes", async () => {
  const provider = await knotProvider();
  expect((await askOnce(provider.env, {}, { context: { earlier: null } })).answers).toEqual([KNOT]);
});

describe("a model that thinks", () => {
  const answer = { knot: "a".repeat(11_000) };

  test.each([
    { engine: "gemini", role: "intake", effort: "low", limit: 7000 },
    { engine: "gemini", role: "reviewer", effort: "medium", limit: 11_000 },
    { engine: "bedrock", role: "teacher", effort: "medium", limit: 11_000 },
    { engine: "openai", role: "researcher", effort: "low", limit: 7000 },
  ] as const)("is told how much as $role on $engine, and has room for that and its reply", async (wanted) => {
    const { engine, role, effort, limit } = wanted;
    const calls = script();
    const provider = await knotProvider({ ...calls, answer: () => answer, thinkingTokens: THINKS }, engine);
    const env = { ...provider.env, LEARN_PRICES: "1,2", ...(engine === "openai" && { LEARN_WRITER_MODEL: "qwen3" }) };
    const { answers } = await askOnce(env, { engine }, { role, maxOutputTokens: 3000, thinking: undefined });
    expect(answers).toEqual([answer]);
    expect(calls.requests).toMatchObject([{ effort, maxOutputTokens: limit }]);
    const [{ tokens } = expect.unreachable()] = await bed.db.query("SELECT held_tokens AS tokens FROM holds");
    expect(tokens).toBeGreaterThan(limit + 1000);
  });
});

test("doctor --live tries one reply of real length, which a model that passes every short trial may fail", async () => {
  const answer = ({ step }: StandInRequest) =>
    step.endsWith("real-length") ? { lesson: "1 + 1 = 2. ".repeat(900) } : {};
  const provider = await knotProvider({ answer, contextTokens: 4096 }, "openai");
  const handlers = [probeSchemas({ teacher: { short: z.object({}) } })];
  await bed.run([meterService({}), { name: "teacher", slots: 1, handlers }], provider.env);
  const course = await bed.createCourse({ engine: "openai", model: "qwen3", price: { input: 1, output: 2 } });
  await course.publish("probe.requested", {});
  await course.idle("teacher");
  expect((await course.history()).at(-1)?.payload).toMatchObject({
    results: [
      { schema: "real-length", fault: expect.stringContaining("65536 tokens") },
      { schema: "short", fault: null },
    ],
  });
});

describe("Prose, fenced or malformed JSON in place of the typed answer", () => {
  test.each([
    { reply: "Certainly! A bowline.", reason: "It was not JSON" },
    { reply: '```json\n{"knot":"reef"}\n```', reason: "It was wrapped in a Markdown fence" },
    { reply: '{"knot":"reef",}', reason: "It was not JSON" },
    { reply: '{"knot":7}', reason: "It did not fit the schema: knot:" },
  ])("is asked again with the reason: $reason", async ({ reply, reason }) => {
    const calls = script();
    const provider = await knotProvider({ ...calls, answer: ({ step }) => (step === "knot" ? reply : KNOT) });
    expect((await askOnce(provider.env)).answers).toEqual([KNOT]);
    expect(calls.requests.map(({ step }) => step)).toEqual(["knot", "knot/again-1"]);
    expect(calls.requests[1]?.input).toContain(reason);
    expect(calls.requests[1]?.input).toContain(reply);
  });

  test("is asked again a bounded number of times, and a resume buys only fresh tries", async () => {
    const provider = await knotProvider({ answer: ({ step }) => (step === "knot/again-5" ? KNOT : "Nonsense.") });
    const { course, answers, halt } = await askOnce(provider.env);
    expect(halt).toMatch(
      /^lesson.failed: \S+ gave no usable reply to knot in 4 tries\..* --model, then run learn resume/,
    );
    expect(provider.calls).toHaveLength(4);

    await course.resume();
    await course.idle("meter", "teacher");
    expect(answers).toEqual([KNOT]);
    expect(provider.calls.slice(4).map(({ step }) => step)).toEqual(["knot/again-4", "knot/again-5"]);
  });
});

describe("Only thinking, then a stop on length; JSON cut off at the limit", () => {
  test.each(["thinking-only", "cut-off"] as const)("%s gets one retry with more room", async (fault) => {
    const calls = script(fault);
    expect((await askOnce((await knotProvider(calls)).env)).answers).toEqual([KNOT]);
    expect(calls.requests.map(({ maxOutputTokens }) => maxOutputTokens)).toEqual([1000, 2000]);
  });

  test("is never patched into valid JSON, even when what came would parse", async () => {
    // The stand-in cuts a reply in half, which leaves a whole object here.
    const provider = await knotProvider({ fault: () => "cut-off", answer: () => JSON.stringify(KNOT).padEnd(40) });
    const { answers, halt } = await askOnce(provider.env);
    expect(answers).toEqual([]);
    expect(halt).toContain("in 2 tries. It was cut off at the output limit.");
    expect(provider.calls).toHaveLength(2);
  });
});

describe("RECITATION, an empty candidate, one 503, a call that takes 3 minutes", () => {
  test.each(["recitation", "empty", "unavailable", "dropped"] as const)("after %s the build goes on", async (fault) => {
    const provider = await knotProvider(script(fault));
    expect(await askOnce(provider.env)).toMatchObject({ answers: [KNOT], halt: undefined });
    expect(provider.calls.map((call) => call.fault)).toEqual([fault, undefined]);
  });

  test("a call may take ten minutes, so after three it is still in flight", async () => {
    onTestFinished(() => void vi.useRealTimers());
    let holds: unknown[] = [];
    const provider = await knotProvider({
      async answer() {
        vi.setSystemTime(Date.now() + 180_000);
        holds = await bed.db.query(
          "SELECT in_flight, extract(epoch FROM deadline - created_at)::int AS seconds FROM ledger",
        );
        return KNOT;
      },
    });
    // Only the clock jumps, so the job's lease gets no renewal on the way.
    expect((await askOnce({ ...provider.env, LEARN_ACK_WAIT_MS: "600000" })).answers).toEqual([KNOT]);
    expect(holds).toEqual([{ in_flight: true, seconds: 605 }]);
  });

  test("a call that never ends is given up, counted in full and made again", async () => {
    const provider = await knotProvider(script("hang"));
    expect((await askOnce({ ...provider.env, LEARN_MODEL_TIMEOUT_MS: "1000" })).answers).toEqual([KNOT]);
    const holds = await bed.db.query("SELECT spent_micros = held_micros AS whole FROM ledger ORDER BY created_at");
    expect([holds[0], holds.at(-1)]).toEqual([{ whole: true }, { whole: false }]);
  });
});

describe("A key inside a URL or an error text", () => {
  const KEY = "stand-in-gemini-key-0123456789";

  async function everythingWritten(course: TestCourse): Promise<string> {
    const deadLetters = await bed.db.query("SELECT * FROM dead_letters");
    return JSON.stringify([bed.logs, await course.history(), await journaledCalls(bed.db, course.id), deadLetters]);
  }

  test.each(["bad-key", "no-access"] as const)("is never in a log or an event when %s quotes it", async (fault) => {
    const provider = await knotProvider(script(fault));
    expect(provider.env.GEMINI_API_KEY).toBe(KEY);
    const written = await everythingWritten((await askOnce(provider.env)).course);
    expect(written).toContain("[redacted]");
    expect(written).not.toContain(KEY);
  });

  test("is never in a log or an event when the server's URL holds it", async () => {
    const echo = createServer((request, response) => response.writeHead(404).end(`Cannot POST ${request.url}`));
    await once(echo.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void echo.close().closeAllConnections());
    const url = `http://127.0.0.1:${(echo.address() as AddressInfo).port}/v1?api_key=hunter2hunter2`;
    const { course } = await askOnce(
      { OPENAI_BASE_URL: url },
      { engine: "openai", model: "qwen3", price: { input: 0, output: 0 } },
    );
    const written = await everythingWritten(course);
    expect(written).toContain("[redacted]");
    expect(written).not.toContain("hunter2");
  });

  test("is never in a recording or a course when the model repeats it", async () => {
    const provider = await knotProvider({ answer: () => ({ knot: `https://example.com/?key=${KEY}` }) });
    const { course, answers } = await askOnce(provider.env);
    expect(answers).toEqual([{ knot: "https://example.com/?key=[redacted]" }]);
    expect(await everythingWritten(course)).not.toContain(KEY);
  });
});

describe("a request that the provider will not answer", () => {
  test("as it is too long is sent again with its longest part halved", async () => {
    const calls = script("too-long");
    const context = { use: "mooring", docs: `${"a".repeat(500)}${"z".repeat(500)}` };
    expect((await askOnce((await knotProvider(calls)).env, {}, { context })).answers).toEqual([KNOT]);
    expect(calls.requests[1]?.input).toMatch(/mooring.*\na{500}\n\[cut short\]/s);
  });

  test("as it is filtered is not sent again", async () => {
    const provider = await knotProvider(script("filtered"));
    expect((await askOnce(provider.env)).halt).toContain("in 1 try. The provider refused to answer.");
    expect(provider.calls).toHaveLength(1);
  });
});

describe("the course is parked with what to do", () => {
  test.each([
    { engine: "gemini", fault: "bad-key", advice: /Put a working key .* in GEMINI_API_KEY/ },
    { engine: "gemini", fault: "daily-quota", advice: /quota .* is used up.*Turn on billing .* or wait/s },
    { engine: "bedrock", fault: "first-use-form", advice: /\n.*form/ },
  ] as const)("at $fault, for nothing, and goes on when resumed", async ({ engine, fault, advice }) => {
    const provider = await knotProvider(script(fault), engine);
    const { course, answers, halt } = await askOnce(provider.env, { engine });
    expect(halt).toMatch(/^course.paused: /);
    expect(halt).toMatch(advice);
    expect(await ledgerOf(bed.db)).toEqual({ spent: 0, flying: 0 });

    await course.resume();
    expect(await course.idle("meter", "teacher")).toMatchObject({ status: "building" });
    expect(answers).toEqual([KNOT]);
  });

  test("when the provider keeps failing", async () => {
    const provider = await knotProvider({ fault: () => "unavailable" });
    expect((await askOnce(provider.env)).halt).toMatch(/^course.paused: The provider keeps failing.*try later/);
    expect(provider.calls).toHaveLength(12);
  });

  test("when the reviewer's model is not served, which --model would not change", async () => {
    const provider = await knotProvider(script("unknown-model"), "bedrock");
    const { halt } = await askOnce(provider.env, { engine: "bedrock" }, { role: "reviewer" });
    expect(halt).toMatch(/^course.paused: .*haiku-5-5.*\nChoose another model with LEARN_REVIEWER_MODEL/);
  });

  test("when it began on a local server with no price, and goes on once it has one", async () => {
    const provider = await knotProvider({}, "openai");
    const { course, answers, halt } = await askOnce(provider.env, { engine: "openai", model: "qwen3" });
    expect(halt).toMatch(/^course.paused: The price of qwen3 is not known.*--price IN,OUT.*LEARN_PRICES.*0,0/);
    expect(provider.calls).toEqual([]);

    await course.resume({ price: { input: 0, output: 0 } });
    await course.idle("meter", "teacher");
    expect(answers).toEqual([KNOT]);
  });

  test("when no key is set, before anything is held", async () => {
    const provider = await knotProvider();
    const { halt } = await askOnce({ ...provider.env, GEMINI_API_KEY: "" });
    expect(halt).toMatch(/^course.paused: No Gemini key is set.*GEMINI_API_KEY/);
    expect(await bed.db.query("SELECT id FROM holds")).toEqual([]);
  });

  test("when the engine needs a model and none is named", async () => {
    const { halt } = await askOnce((await knotProvider({}, "openai")).env, { engine: "openai" });
    expect(halt).toBe("course.paused: The openai engine has no default model. Name one with --model.");
  });
});
