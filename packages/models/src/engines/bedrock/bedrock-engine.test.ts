import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import http2 from "node:http2";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { type StandIn, startStandIn } from "../../../../testkit/src/providers/start-stand-in.ts";
import { openEngine } from "../open-engine.ts";
import { bedrockReply } from "./bedrock-reply.ts";

let standIn: StandIn;
let home: string;

beforeEach(async () => {
  // The credential chain reads the process's environment, which must offer it nothing real.
  home = mkdtempSync(join(tmpdir(), "aws-home-"));
  for (const name of Object.keys(process.env).filter((name) => name.startsWith("AWS_"))) vi.stubEnv(name, undefined);
  vi.stubEnv("AWS_EC2_METADATA_DISABLED", "true").stubEnv("HOME", home);
  standIn = await startStandIn("bedrock", { answer: () => ({}) });
});

afterEach(async () => {
  vi.unstubAllEnvs();
  await standIn.close();
  rmSync(home, { recursive: true });
});

async function open(env: NodeJS.ProcessEnv = {}) {
  const engine = await openEngine("bedrock", { ...standIn.env, HOME: home, ...env });
  return (model = "global.anthropic.claude-sonnet-5-6", instruction = "Plan.", input = "Docs.") =>
    engine(
      {
        step: "plan",
        model,
        instruction,
        input,
        schema: { type: "object" },
        effort: "low",
        maxOutputTokens: 99,
        modelSetting: "--model",
      },
      new AbortController().signal,
    );
}

test.each([
  "global.anthropic.claude-sonnet-4-6",
  "global.anthropic.claude-haiku-4-5-20251001-v1:0",
  "us.anthropic.claude-haiku-5-5",
  "global.anthropic.claude-opus-5-5",
  "us.anthropic.claude-sonnet-4-20250514-v1:0",
  "us.meta.llama4-maverick-17b-instruct-v1:0",
  "arn:aws:bedrock:us-east-1:123456789012:application-inference-profile/abc",
])("the one request suits %s", async (model) => {
  expect(await (await open())(model)).toMatchObject({ stop: "done", text: "{}" });
  expect(standIn.calls[0]?.model).toBe(model);
});

test("an instruction is cached by its first call, and read from the cache by one with other material", async () => {
  const ask = await open();
  const instruction = "Write a lesson. ".repeat(500);
  const [first, second] = [await ask(undefined, instruction, "One."), await ask(undefined, instruction, "Two.")];
  expect(first.usage).toMatchObject({ cacheRead: 0, cacheWrite: expect.toSatisfy((tokens) => tokens > 2000) });
  expect(second.usage).toMatchObject({ cacheRead: first.usage?.cacheWrite, cacheWrite: 0 });
});

test("a bare model id is answered with the fix", async () => {
  await expect((await open())("anthropic.claude-sonnet-4-6")).rejects.toThrow(/with global\. or us\. in front/);
});

test("an empty bearer token in the process does not break signing", async () => {
  vi.stubEnv("AWS_BEARER_TOKEN_BEDROCK", "");
  expect(await (await open())()).toMatchObject({ stop: "done" });
});

test("a bearer token beats access keys", async () => {
  const good = await open({
    AWS_BEARER_TOKEN_BEDROCK: standIn.env.AWS_ACCESS_KEY_ID,
    AWS_ACCESS_KEY_ID: "WRONGDUMMYKEY",
  });
  expect(await good()).toMatchObject({ stop: "done" });
  const bad = await open({ AWS_BEARER_TOKEN_BEDROCK: "wrong-dummy-token" });
  await expect(bad()).rejects.toThrow(/refused the credentials.*Bearer \[redacted\]/);
});

test("a profile that is corrected works without opening the engine again", async () => {
  const file = join(home, "credentials");
  const save = (key: string): void =>
    writeFileSync(file, `[work]\naws_access_key_id = ${key}\naws_secret_access_key = dummy\n`);
  save("AKIAWRONGDUMMYKEY000");
  const ask = await open({ AWS_ACCESS_KEY_ID: "", AWS_PROFILE: "work", AWS_SHARED_CREDENTIALS_FILE: file });
  await expect(ask()).rejects.toMatchObject({
    fault: "needs-user",
    message: expect.not.stringContaining("WRONGDUMMY"),
  });
  save(standIn.env.AWS_ACCESS_KEY_ID ?? "");
  expect(await ask()).toMatchObject({ stop: "done" });
});

test("a profile that yields no credentials needs the user, and nothing is sent", async () => {
  const file = join(home, "config");
  writeFileSync(file, "[profile work]\ncredential_process = false\n");
  const ask = await open({ AWS_ACCESS_KEY_ID: "", AWS_PROFILE: "work", AWS_CONFIG_FILE: file });
  await expect(ask()).rejects.toMatchObject({
    fault: "needs-user",
    maybeBilled: false,
    message: expect.stringContaining("aws sso login"),
  });
  expect(standIn.calls).toEqual([]);
});

test("the connection has no idle time-out of the SDK's own", async () => {
  const connect = vi.spyOn(http2, "connect");
  const probe = await startStandIn("bedrock", { answer: () => ({ timeout: connect.mock.results[0]?.value.timeout }) });
  onTestFinished(probe.close);
  expect((await (await open(probe.env))()).text).toBe('{"timeout":0}');
  connect.mockRestore();
});

test.each([
  ["two answers", "tool_use", ["answer", "answer"], "glitch"],
  ["an invented tool", "tool_use", ["search"], "glitch"],
  ["an unknown reason", "constructor", ["answer"], "glitch"],
  ["a refusal", "refusal", [], "refused"],
  ["a full context", "model_context_window_exceeded", [], "context"],
])("%s is no answer", (_name, reason, tools, stop) => {
  const content = tools.map((name) => ({ toolUse: { toolUseId: name, name, input: {} } }));
  const reply = bedrockReply({
    output: { message: { role: "assistant", content } },
    stopReason: reason as "tool_use",
    usage: undefined,
  });
  expect(reply).toMatchObject({ stop, detail: reason });
});
