import { z } from "zod";
import type { Rule } from "../dialect.ts";
import { hasOpenObject, hasOptionalProperty, schemaNodes } from "../schema-nodes.ts";

const anything = z.unknown().optional();
const price = z.coerce.number().optional();
const Message = z.strictObject({
  role: z.enum(["system", "user", "assistant", "tool"]),
  content: z.string().nullish(),
  tool_calls: z
    .array(z.looseObject({ id: z.string(), function: z.object({ name: z.string(), arguments: z.string() }) }))
    .default([]),
  tool_call_id: z.string().optional(),
});

export const ChatBody = z.strictObject({
  model: z.string().min(1),
  messages: z.array(Message).min(1),
  max_tokens: z.int().positive().optional(),
  max_completion_tokens: anything,
  reasoning_effort: z.enum(["none", "low", "medium", "high"]).default("medium"),
  stream: z.literal(false).optional(),
  temperature: anything,
  top_p: anything,
  tools: z.array(z.unknown()).default([]),
  tool_choice: anything,
  response_format: z
    .strictObject({
      type: z.literal("json_schema"),
      json_schema: z.strictObject({
        name: z.string().regex(/^[\w-]{1,64}$/),
        schema: z.looseObject({}),
        strict: z.boolean().optional(),
      }),
    })
    .optional(),
  provider: z
    .strictObject({
      require_parameters: z.boolean().optional(),
      max_price: z.strictObject({ prompt: price, completion: price }).optional(),
    })
    .optional(),
});
export type ChatRequest = z.infer<typeof ChatBody> & { isOpenRouter: boolean };

/**
 * One request has to suit Ollama, llama.cpp, vLLM and OpenRouter, so the rules of all four apply at once. What one of
 * them would silently ignore is refused as well.
 */
export const OPENAI_RULES: Rule<ChatRequest>[] = [
  ({ max_completion_tokens }) =>
    max_completion_tokens !== undefined && "Ollama ignores max_completion_tokens, which leaves no output limit.",
  ({ tools, response_format }) =>
    tools.length > 0 && response_format && "The grammar of a response_format blocks tool calls.",
  ({ tool_choice }) => typeof tool_choice === "object" && "Ollama and llama.cpp ignore a named tool_choice.",
  ({ tools, tool_choice = "auto" }) =>
    tools.length > 0 &&
    tool_choice === "auto" &&
    '"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set',
  ({ messages }) =>
    messages.some(({ tool_calls }, turn) =>
      tool_calls.some(({ id }) => !messages.slice(turn).some(({ tool_call_id }) => tool_call_id === id)),
    ) && "Each tool_call_id needs a tool message that answers it.",
  ({ response_format }) =>
    schemaNodes(response_format?.json_schema.schema).some(({ maxLength }) => Number(maxLength) >= 2000) &&
    "Failed to parse grammar: maxLength makes too many repetitions.",
  ({ response_format: format }) =>
    format?.json_schema.strict &&
    (hasOpenObject(format.json_schema.schema) || hasOptionalProperty(format.json_schema.schema)) &&
    "A strict schema needs additionalProperties set to false and every property required.",
  ({ provider, isOpenRouter }) => provider && !isOpenRouter && "Unrecognized request argument supplied: provider",
  ({ provider, response_format, isOpenRouter }) =>
    isOpenRouter &&
    response_format &&
    !provider?.require_parameters &&
    "OpenRouter may drop response_format unless provider.require_parameters is set.",
];
