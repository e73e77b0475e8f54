import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { listen } from "../../../../testkit/src/providers/listen.ts";
import { portableSchema } from "../../portable-schema.ts";
import { openEngine } from "../open-engine.ts";

const hasMinItems = (body) => "minItems" in body.response_format.json_schema.schema.properties.options;

/** What each of a server's models refuses, in the server's words. */
const REFUSALS = {
  reasoning: (body) =>
    body.max_tokens &&
    "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.",
  mistral: (body) => body.max_completion_tokens && "max_completion_tokens: Extra inputs are not permitted",
  claude: (body) => hasMinItems(body) && "For 'array' type, 'minItems' values other than 0 or 1 are not supported",
  small: (body) =>
    body.max_tokens > 16_384 && "max_tokens is too large. This model supports at most 16384 completion tokens.",
  gemma3: (body) => body.reasoning_effort && '"gemma3" does not support thinking',
  routed: (body) => body.reasoning_effort && "No endpoints found that can handle the requested parameters.",
  stubborn: () => "No effort or minItems. Use 'max_completion_tokens' instead, with at most 10 completion tokens.",
};

async function start() {
  const answered = [];
  const refused = [];
  const { origin, close } = await listen({ http2: false }, async ({ body }) => {
    const message = REFUSALS[body.model](body);
    (message ? refused : answered).push(body);
    const completion = { choices: [{ message: { content: "{}" }, finish_reason: "stop" }] };
    const status = body.model === "routed" ? 404 : 400;
    return message ? { status, body: { error: { message } } } : { status: 200, body: completion };
  });
  onTestFinished(close);
  const engine = await openEngine("openai", { OPENAI_BASE_URL: origin });
  const schema = portableSchema(z.object({ options: z.array(z.string()).min(3) }));
  const request = { step: "quiz", instruction: "Ask.", input: "Docs.", schema, effort: "low", maxOutputTokens: 22_000 };
  return { answered, refused, ask: (model) => engine({ ...request, model }, new AbortController().signal) };
}

test("each model at one address gets the token limit and the schema that it takes, after one refusal", async () => {
  const { ask, answered, refused } = await start();
  const models = ["reasoning", "mistral", "claude", "small"];
  for (const model of [...models, ...models]) await ask(model);

  expect(refused.map(({ model }) => model)).toEqual(["reasoning", "claude", "small"]);
  expect(answered.slice(4).map((body) => [body.max_tokens, body.max_completion_tokens, hasMinItems(body)])).toEqual([
    [undefined, 22_000, true],
    [22_000, undefined, true],
    [22_000, undefined, false],
    [16_384, undefined, true],
  ]);
});

test.each(["gemma3", "routed"])("%s, which does not think, is told no effort after one refusal", async (model) => {
  const { ask, answered, refused } = await start();
  for (const each of [model, model, "mistral"]) await ask(each);
  expect(refused).toHaveLength(1);
  expect(answered.map((body) => body.reasoning_effort)).toEqual([undefined, undefined, "low"]);
});

test("a server that refuses every manner is not asked for ever", async () => {
  const { ask, refused } = await start();
  await expect(ask("stubborn")).rejects.toMatchObject({ fault: "rejected", maybeBilled: false });
  expect(refused).toHaveLength(5);
});
