import { z } from "zod";
import { type Dialect, firstBroken, MODEL_MAX_TOKENS } from "../dialect.ts";
import type { FaultName } from "../faults.ts";
import { type Generation, promptTokens } from "../generate.ts";
import type { StandInOptions } from "../stand-in.ts";
import { badKey, chatError, openaiErrors } from "./openai-errors.ts";
import { ChatBody, OPENAI_RULES } from "./openai-rules.ts";

export function openaiDialect({ contextTokens = Infinity, openRouterPrice: price }: StandInOptions): Dialect {
  const key = `${price ? "sk-or-" : ""}stand-in-openai-key-0123456789`;
  return {
    http2: false,
    env: (origin) => ({ OPENAI_BASE_URL: `${origin}/v1`, OPENAI_API_KEY: key }),
    badRequest: (message) => chatError(400, message),
    read({ method, path, headers: { authorization = "" }, body }) {
      if (method !== "POST" || path !== "/v1/chat/completions") return chatError(404, "404 page not found");
      if (authorization !== `Bearer ${key}`) return badKey(authorization);
      const parsed = ChatBody.safeParse(body);
      if (!parsed.success) return chatError(400, z.prettifyError(parsed.error));
      const complaint = firstBroken(OPENAI_RULES, { ...parsed.data, isOpenRouter: price !== undefined });
      if (complaint) return chatError(400, complaint);

      const { model, messages, response_format, max_tokens, reasoning_effort, provider } = parsed.data;
      const { prompt: maxInput = Infinity, completion: maxOutput = Infinity } = provider?.max_price ?? {};
      if (price && (price.input > maxInput || price.output > maxOutput)) {
        return chatError(404, "No endpoints found that satisfy the max price for this request.");
      }
      const textOf = (system: boolean): string =>
        messages.flatMap(({ role, content }) => ((role === "system") === system ? (content ?? []) : [])).join("\n\n");
      const prompt = {
        model,
        instruction: textOf(true),
        input: textOf(false),
        schema: response_format?.json_schema.schema,
        maxOutputTokens: max_tokens ?? MODEL_MAX_TOKENS,
        effort: reasoning_effort,
      };
      return {
        prompt,
        // Ollama keeps half a context of an input that overflows it.
        inputTokens: promptTokens(prompt) > contextTokens ? Math.floor(contextTokens / 2) + 2 : undefined,
        error: (fault) => openaiErrors(model, authorization)[fault],
        reply: (generation, fault) => ({ status: 200, body: { model, ...completion(generation, fault, price) } }),
      };
    },
  };
}

function completion(
  generation: Generation,
  fault: FaultName | undefined,
  price: StandInOptions["openRouterPrice"],
): object {
  const { text, truncated, thinkingTokens, billed } = generation;
  const prompt_tokens = billed.input + billed.cacheRead;
  const usage = {
    prompt_tokens,
    completion_tokens: fault === "negative-usage" ? -billed.output : billed.output,
    total_tokens: prompt_tokens + billed.output,
    prompt_tokens_details: { cached_tokens: billed.cacheRead },
    completion_tokens_details: { reasoning_tokens: thinkingTokens },
    cost: price && (prompt_tokens * price.input + billed.output * price.output) / 1e6,
  };
  const message = {
    role: "assistant",
    content: text || null,
    reasoning: thinkingTokens > 0 ? "Working out the answer." : undefined,
  };
  return {
    id: "chatcmpl-1",
    object: "chat.completion",
    choices: [
      { index: 0, message, finish_reason: fault === "filtered" ? "content_filter" : truncated ? "length" : "stop" },
    ],
    usage: fault === "no-usage" ? undefined : usage,
  };
}
