import { execFileSync } from "node:child_process";
import { NO_USAGE } from "@coursewright/contracts";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import {
  FAULTS,
  type FaultName,
  type Provider,
  RETRY_DELAY_MS,
  type StandInOptions,
  type StandInRequest,
  startStandIn,
} from "../../../testkit/src/providers/start-stand-in.ts";
import { portableSchema } from "../portable-schema.ts";
import { EngineError, type ModelRequest, type Stop } from "./engine.ts";
import { openEngine } from "./open-engine.ts";

const MODELS: Record<Provider, string> = {
  gemini: "gemini-3.8-flash",
  bedrock: "global.anthropic.claude-sonnet-5-5",
  openai: "qwen3:14b",
};
const Reply = z.object({
  title: z.string().max(4000),
  note: z.string().nullable(),
  steps: z
    .array(z.object({ kind: z.enum(["read", "run"]), pattern: z.int().min(0) }))
    .min(1)
    .max(50),
});
const ANSWER: z.infer<typeof Reply> = { title: "Größe ✓", note: null, steps: [{ kind: "run", pattern: 2 }] };

async function start(provider: Provider, options: Partial<StandInOptions> = {}, env: NodeJS.ProcessEnv = {}) {
  const standIn = await startStandIn(provider, { answer: () => ANSWER, ...options });
  onTestFinished(standIn.close);
  const engine = await openEngine(provider, { ...standIn.env, ...env });
  const request: ModelRequest = {
    step: "lesson/u1-l2/r0/größe",
    model: MODELS[provider],
    instruction: "Write a lesson.",
    input: "The docs say little.",
    schema: portableSchema(Reply),
    effort: "medium",
    maxOutputTokens: 500,
    modelSetting: "THE_SETTING",
  };
  const ask = (changes: Partial<ModelRequest> = {}, signal = new AbortController().signal) =>
    engine({ ...request, ...changes }, signal);
  return { ...standIn, request, ask };
}

const STOPS: Partial<Record<FaultName, Stop>> = {
  empty: "glitch",
  "malformed-output": "glitch",
  "malformed-tool-use": "glitch",
  "thinking-only": "length",
  "cut-off": "length",
  continuation: "length",
  recitation: "recitation",
  prose: "done",
  fenced: "done",
  filtered: "refused",
  "too-long": "context",
};
const ADVICE: Partial<Record<FaultName, RegExp>> = {
  "bad-key": /GEMINI_API_KEY|OPENAI_API_KEY|aws sso login/,
  "expired-token": /aws sso login/,
  "no-access": /another key|bedrock:InvokeModel|limits of OPENAI_API_KEY/,
  "unknown-model": /THE_SETTING/,
  "daily-quota": /midnight|tomorrow/,
  "no-credit": /Add (credit|a card)/,
  "no-quota": /billing.*THE_SETTING/,
  "first-use-form": /submit the form/,
  "no-subscription": /administrator/,
  "small-context": /OLLAMA_CONTEXT_LENGTH/,
};

describe.each(["gemini", "bedrock", "openai"] as const)("%s", (provider) => {
  const faults: FaultName[] = [...FAULTS[provider].passing, ...FAULTS[provider].final];
  const failing = (fault: FaultName) => start(provider, { fault: () => fault });

  test("delivers the request whole and reports what was billed", async () => {
    const answer = vi.fn((_call: StandInRequest) => ANSWER);
    const { ask, calls, request } = await start(provider, { answer, thinkingTokens: 40, cachedShare: 0.5 });
    const reply = await ask();
    const { modelSetting, ...sent } = request;
    expect(answer.mock.calls).toEqual([[{ ...sent, instruction: expect.stringMatching(/^Write a lesson\./) }]]);
    expect(reply.stop).toBe("done");
    expect(JSON.parse(reply.text)).toEqual(ANSWER);
    expect(reply.usage).toEqual(calls[0]?.billed);
    expect(reply.usage?.cacheRead).toBeGreaterThan(0);
    expect(reply.usage?.output).toBeGreaterThan(40);
  });

  test("passes prose on as it came", async () => {
    const { ask } = await start(provider, { answer: () => "Here you go." });
    expect(await ask({ instruction: "" })).toMatchObject({ stop: "done", text: "Here you go." });
  });

  test("stops at the output limit", async () => {
    const { ask } = await start(provider, { thinkingTokens: 4 });
    expect(await ask({ maxOutputTokens: 10 })).toMatchObject({ stop: "length", usage: { output: 10 } });
  });

  test.each(faults.filter((fault) => STOPS[fault]))("%s is a reply, bought once", async (fault) => {
    const { ask, calls } = await failing(fault);
    const reply = await ask();
    expect(reply.stop).toBe(STOPS[fault]);
    expect(calls.map(({ billed }) => billed)).toEqual([reply.usage]);
  });

  test.each(["no-usage", "negative-usage"] as const)("%s keeps the answer and reports no usage", async (fault) => {
    expect(await (await failing(fault)).ask()).toMatchObject({ stop: "done", usage: null });
  });

  const limits = faults.filter((fault) => fault === "rate-limit" || fault === "in-flight-budget");
  test.each(limits)("%s gives the provider's delay", async (fault) => {
    const { ask, calls } = await failing(fault);
    await expect(ask()).rejects.toMatchObject({
      fault: "rate-limit",
      retryAfterMs: RETRY_DELAY_MS,
      overloaded: false,
      maybeBilled: false,
    });
    expect(calls).toHaveLength(1);
  });

  const others = FAULTS[provider].passing.filter((fault) => !STOPS[fault] && !/usage|limit|budget|spend/.test(fault));
  test.each(others)("%s is transient, sent once, and says whether it was billed", async (fault) => {
    const { ask, calls } = await failing(fault);
    const error: EngineError = await ask().catch((thrown) => thrown);
    expect(calls).toHaveLength(1);
    expect(error).toBeInstanceOf(EngineError);
    expect(error).toMatchObject({ fault: "transient", maybeBilled: calls[0]?.billed !== NO_USAGE });
    expect(error.overloaded).toBe(fault === "unavailable");
  });

  test.each<FaultName>([...FAULTS[provider].lasting])("%s says what to do, and shows no key", async (fault) => {
    const { ask, env } = await failing(fault);
    const error: EngineError = await ask().catch((thrown) => thrown);
    expect(error).toMatchObject({ fault: "needs-user", maybeBilled: false });
    expect(error.message.split("\n")).toEqual([expect.any(String), expect.stringMatching(ADVICE[fault] ?? /^$/)]);
    expect(error.message).not.toContain("--model");
    expect(error.stack).not.toContain(env.GEMINI_API_KEY ?? env.AWS_ACCESS_KEY_ID ?? env.OPENAI_API_KEY);
  });

  test("an invalid request is rejected for good", async () => {
    const { ask } = await start(provider);
    await expect(ask({ maxOutputTokens: 0 })).rejects.toMatchObject({ fault: "rejected", maybeBilled: false });
  });

  test("an abort ends a call that hangs, which may have been billed", async () => {
    const { ask, calls } = await failing("hang");
    const controller = new AbortController();
    const asked = ask({}, controller.signal);
    await vi.waitUntil(() => calls[0]?.billed.output, { timeout: 30_000, interval: 5 });
    controller.abort(new DOMException("late", "TimeoutError"));
    await expect(asked).rejects.toMatchObject({
      fault: "transient",
      maybeBilled: true,
      message: expect.stringContaining("in time"),
    });
    await vi.waitUntil(() => calls[0]?.endedAt, { timeout: 30_000, interval: 5 });
  });

  test("a call cancelled beforehand is not sent", async () => {
    const { ask, calls } = await start(provider);
    await expect(ask({}, AbortSignal.abort())).rejects.toMatchObject({ name: "EngineError", maybeBilled: false });
    expect(calls).toEqual([]);
  });

  test("a refused connection is not billed", async () => {
    const { ask, close } = await start(provider);
    await close();
    await expect(ask()).rejects.toMatchObject({
      fault: provider === "openai" ? "needs-user" : "transient",
      maybeBilled: false,
    });
  });
});

test("a limit on the rate of spending takes minutes to pass, and needs nothing of the user", async () => {
  const { ask } = await start("gemini", { fault: () => "spend-rate" });
  await expect(ask()).rejects.toMatchObject({ fault: "rate-limit", overloaded: true, maybeBilled: false });
});

test("a blocked prompt is final", async () => {
  const gemini = await start("gemini", { fault: () => "blocked-prompt" });
  expect(await gemini.ask()).toMatchObject({ stop: "refused", detail: "PROHIBITED_CONTENT" });
  const openai = await start("openai", { fault: () => "blocked-prompt" });
  await expect(openai.ask()).rejects.toMatchObject({ fault: "rejected" });
});

test("GOOGLE_API_KEY wins, and is the one named when it is refused", async () => {
  const { ask } = await start("gemini", {}, { GOOGLE_API_KEY: "a-stale-dummy-key" });
  await expect(ask()).rejects.toThrow(/\[redacted\].*\n.*GOOGLE_API_KEY/);
});

test("the process's own settings do not steer Gemini", async () => {
  vi.stubEnv("GOOGLE_GENAI_USE_VERTEXAI", "true").stubEnv("GOOGLE_GENAI_API_VERSION", "v1alpha");
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(await (await start("gemini")).ask()).toMatchObject({ stop: "done" });
});

test.each([
  ["gemini", { GEMINI_API_KEY: " " }, /No Gemini key.*GEMINI_API_KEY/],
  ["gemini", { GEMINI_API_KEY: "two\nlines" }, /GEMINI_API_KEY holds a line break/],
  ["bedrock", { HOME: import.meta.dirname, AWS_EC2_METADATA_DISABLED: "true" }, /No AWS credentials.*aws configure/],
  ["bedrock", { AWS_REGION: "Virginia", AWS_EC2_METADATA_DISABLED: "true" }, /not an AWS region/],
  ["openai", { OPENAI_API_KEY: "dummy" }, /No model server.*OPENAI_BASE_URL/],
  ["openai", { OPENAI_BASE_URL: "localhost:11434" }, /starts with http/],
  ["command", {}, /LEARN_MODEL_COMMAND/],
] as const)("%s does not open with %j", async (name, env, message) => {
  await expect(openEngine(name, env)).rejects.toMatchObject({
    fault: "needs-user",
    message: expect.stringMatching(message),
  });
});

test("no SDK is loaded until its engine is opened", () => {
  const script = `
    const loaded = [];
    require("node:module").registerHooks({ resolve: (name, context, next) => (loaded.push(name), next(name, context)) });
    Promise.all([import("./open-engine.ts"), import("./find-credentials.ts")]).then(() => console.log(loaded.join()));`;
  const loaded = execFileSync(process.execPath, ["-e", script], { cwd: import.meta.dirname, encoding: "utf8" });
  expect(loaded).toContain("guard-engine");
  expect(loaded).not.toMatch(/@google|@aws-sdk|undici/);
});
