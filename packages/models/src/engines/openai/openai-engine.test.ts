import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { type StandInOptions, startStandIn } from "../../../../testkit/src/providers/start-stand-in.ts";
import type { ModelReply, ModelRequest } from "../engine.ts";
import { openEngine } from "../open-engine.ts";
import { inputWasCut } from "./input-was-cut.ts";

async function ask(env: NodeJS.ProcessEnv, changes: Partial<ModelRequest> = {}): Promise<ModelReply> {
  const request: ModelRequest = {
    step: "plan",
    model: "m",
    instruction: "Plan.",
    input: "Docs.",
    schema: { type: "object", additionalProperties: false },
    effort: "low",
    maxOutputTokens: 99,
    modelSetting: "--model",
  };
  return (await openEngine("openai", env))({ ...request, ...changes }, new AbortController().signal);
}

async function standIn(options: Partial<StandInOptions>) {
  const started = await startStandIn("openai", { answer: () => ({}), ...options });
  onTestFinished(started.close);
  return started;
}

async function serving(body: unknown, status = 200, headers: Record<string, string> = {}) {
  const requests: IncomingMessage[] = [];
  const server = createServer((request, response) => {
    requests.push(request);
    response
      .writeHead(status, { connection: "close", ...headers })
      .end(typeof body === "string" ? body : JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { host, requests, env: { OPENAI_BASE_URL: `http://${host}/v1` } };
}

const completion = (content: unknown, usage?: object) => ({
  choices: [{ message: { content }, finish_reason: "stop" }],
  usage,
});
const prose = (characters: number): string => "Every bucket has one owner. ".repeat(characters / 28);

test("input that Ollama cut is noticed, however little it overflowed", async () => {
  const { env } = await standIn({ contextTokens: 4096 });
  expect(await ask(env, { input: prose(16_000) })).toMatchObject({ stop: "done" });
  await expect(ask(env, { input: prose(16_500) })).rejects.toMatchObject({
    fault: "needs-user",
    message: expect.stringMatching(/2050 tokens.*\n.*OLLAMA_CONTEXT_LENGTH/),
  });
});

test.each([
  ["easy prose", prose(16_000), 2900],
  ["deep indentation", `${" ".repeat(40)}return x;\n`.repeat(1000), 4000],
  ["table rules", `|${"-".repeat(60)}|\n`.repeat(500), 2000],
  ["Russian", "Каждое хранилище имеет владельца. ".repeat(500), 3500],
])("%s is not taken for cut input", (_name, text, tokens) => {
  expect(inputWasCut(text, tokens)).toBe(false);
});

test("a count at half the context gives away a cut in text that is dense with tokens", () => {
  expect([2050, 2100].map((tokens) => inputWasCut(prose(13_000), tokens))).toEqual([true, false]);
});

test("OpenRouter is held to the reserved price, and its charge is reported", async () => {
  const { env, calls } = await standIn({ openRouterPrice: { input: 3, output: 15 } });
  const reply = await ask(env, { maxPrice: { input: 3, output: 15 } });
  expect(reply.chargedMicros).toBe((calls[0]?.billed.input ?? 0) * 3 + 15);
  await expect(ask(env, { maxPrice: { input: 3, output: 14 } })).rejects.toThrow(/Raise its price/);
});

test("other servers get no routing, and their cost is not believed", async () => {
  expect(await ask((await standIn({})).env, { maxPrice: { input: 1, output: 1 } })).toMatchObject({ stop: "done" });
  const { env } = await serving(completion("{}", { prompt_tokens: 5, completion_tokens: 1, cost: 0 }));
  expect(await ask(env)).not.toHaveProperty("chargedMicros");
});

test.each(["", "/v1/", "/v1/chat/completions"])(
  "the base path %j finds the endpoint, with no key sent",
  async (path) => {
    const { host, requests } = await serving(completion("{}"));
    await ask({ OPENAI_BASE_URL: `http://${host}${path}` });
    expect(requests.map(({ url, headers }) => [url, headers.authorization])).toEqual([
      ["/v1/chat/completions", undefined],
    ]);
  },
);

test("secrets in the URL are sent, and stay out of the message when echoed", async () => {
  const { host, requests } = await serving({ error: "no such login: hunter22 or q-dummy-key" }, 401);
  const asked = ask({ OPENAI_BASE_URL: `http://me:hunter22@${host}/v1?api_key=q-dummy-key` });
  await expect(asked).rejects.toThrow("no such login: [redacted] or [redacted]");
  expect(requests[0]).toMatchObject({
    url: expect.stringContaining("?api_key=q-dummy-key"),
    headers: { authorization: `Basic ${btoa("me:hunter22")}` },
  });
});

test.each([["<think>Say {1}.</think>\n{}"], [[{ type: "thinking" }, { type: "text", text: "{}" }]]])(
  "thinking is left out of %j",
  async (content) => {
    expect((await ask((await serving(completion(content))).env)).text).toBe("{}");
  },
);

test.each<[string, unknown, number, object]>([
  [
    "a response past the size limit",
    completion("x".repeat(9 * 1024 * 1024)),
    200,
    { fault: "transient", message: expect.stringContaining("8 MB") },
  ],
  ["a web page", "<html>Welcome</html>", 200, { fault: "transient", maybeBilled: true }],
  [
    "an error inside the choice",
    { choices: [{ error: { code: 429, message: "Slow down" } }] },
    200,
    { fault: "rate-limit", maybeBilled: true },
  ],
  [
    "vLLM's flat error",
    { object: "error", message: "The model `m` does not exist." },
    404,
    { fault: "needs-user", message: expect.stringContaining("does not have m") },
  ],
  ["a wrong path", "404 page not found", 404, { fault: "needs-user", message: expect.stringContaining("ends in /v1") }],
  [
    "llama.cpp's full context",
    { error: { code: 500, message: "Context size has been exceeded.", type: "server_error" } },
    500,
    { fault: "needs-user", message: expect.stringMatching(/LEARN_OPENAI_CONCURRENCY=1.* 65536 tokens/) },
  ],
  ["a redirect", "", 307, { fault: "needs-user" }],
  ["a 429 with a delay in seconds", "Slow down", 429, { fault: "rate-limit", retryAfterMs: 7000 }],
])("handles %s", async (_name, body, status, expected) => {
  const { env, requests } = await serving(body, status, { "retry-after": "7", location: "/elsewhere" });
  await expect(ask(env)).rejects.toMatchObject(expected);
  expect(requests).toHaveLength(1);
});
