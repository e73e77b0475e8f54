import { z } from "zod";
import { type Dialect, firstBroken, type HttpReply, MODEL_MAX_TOKENS } from "../dialect.ts";
import type { FaultName } from "../faults.ts";
import type { Generation } from "../generate.ts";
import type { Effort } from "../stand-in.ts";
import { awsError, badCredentials, bedrockErrors } from "./bedrock-errors.ts";
import { BEDROCK_RULES, version } from "./bedrock-rules.ts";
import { ConverseBody, type ConverseRequest, thinkingSignature, toolsOf } from "./converse-request.ts";

/** It is also taken as a Bedrock API key. */
const KEY = "STANDINACCESSKEY0123456789";
const SIGNED = new RegExp(
  `^AWS4-HMAC-SHA256 Credential=${KEY}/\\d{8}/[a-z\\d-]+/bedrock/aws4_request, .*Signature=[\\da-f]{64}$`,
);

const STOP_REASONS: Partial<Record<FaultName, string>> = {
  "malformed-tool-use": "malformed_tool_use",
  "malformed-output": "malformed_model_output",
  filtered: "content_filtered",
};

/** A shorter prefix is not cached, without a word. */
const SHORTEST_CACHED = 512;

export function bedrockDialect(): Dialect {
  const cache = new Set<string>();
  return {
    http2: true,
    env: (origin) => ({
      AWS_ENDPOINT_URL_BEDROCK_RUNTIME: origin,
      AWS_REGION: "us-east-1",
      AWS_ACCESS_KEY_ID: KEY,
      AWS_SECRET_ACCESS_KEY: "stand-in-secret-access-key-0123456789",
      AWS_SESSION_TOKEN: "",
      AWS_BEARER_TOKEN_BEDROCK: "",
      AWS_EC2_METADATA_DISABLED: "true",
    }),
    badRequest,
    read({ method, path, headers, body }) {
      const id = /^\/model\/([^/]+)\/converse$/.exec(path)?.[1];
      if (method !== "POST" || !id)
        return awsError(404, "UnknownOperationException", `No operation answers ${method} ${path}.`);
      const { authorization = "" } = headers;
      if (authorization !== `Bearer ${KEY}` && !SIGNED.test(authorization)) return badCredentials(authorization);

      const parsed = ConverseBody.safeParse(body);
      if (!parsed.success) return badRequest(`Malformed input request: ${z.prettifyError(parsed.error)}`);
      const request = { ...parsed.data, model: decodeURIComponent(id) };
      const complaint = firstBroken(BEDROCK_RULES, request);
      if (complaint) return badRequest(complaint);

      const textOf = (blocks: { text?: string }[]): string => blocks.flatMap(({ text }) => text ?? []).join("\n\n");
      return {
        prompt: {
          model: request.model,
          instruction: textOf(request.system),
          input: textOf(request.messages.flatMap(({ content }) => content)),
          schema: request.outputConfig.textFormat?.structure.jsonSchema.schema ?? toolsOf(request)[0]?.inputSchema.json,
          maxOutputTokens: request.inferenceConfig.maxTokens ?? MODEL_MAX_TOKENS,
          effort: effortOf(request),
        },
        useCache: () => useCache(cache, request),
        error: (fault) => bedrockErrors(authorization)[fault],
        reply: (generation, fault) => ({ status: 200, body: response(request, generation, fault) }),
      };
    },
  };
}

function effortOf(request: ConverseRequest): Effort {
  if (version(request) < 5) return "none";
  const { effort = version(request, "haiku") ? "medium" : "high" } = request.outputConfig;
  return effort === "low" || effort === "medium" ? effort : "high";
}

/** Only a point among the system blocks is modelled. The tools come before those. */
function useCache(cache: Set<string>, request: ConverseRequest): { cacheRead?: number; cacheWrite?: number } {
  const marked = request.system.slice(0, request.system.findLastIndex(({ cachePoint }) => cachePoint) + 1);
  const prefix = JSON.stringify(toolsOf(request)[0]?.inputSchema.json) + marked.map(({ text }) => text).join("");
  const tokens = Math.floor(prefix.length / 4);
  if (marked.length === 0 || tokens < SHORTEST_CACHED) return {};
  if (cache.has(request.model + prefix)) return { cacheRead: tokens };
  cache.add(request.model + prefix);
  return { cacheWrite: tokens };
}

function badRequest(message: string): HttpReply {
  return awsError(400, "ValidationException", message);
}

function response(request: ConverseRequest, generation: Generation, fault: FaultName | undefined): object {
  const { text, typed, truncated, thinkingTokens, billed } = generation;
  const tool = typed ? toolsOf(request)[0] : undefined;
  const content: object[] = [];
  if (thinkingTokens > 0) {
    const thinking = "Working out the answer.";
    const signature = thinkingSignature(request, request.messages.length, thinking);
    content.push({ reasoningContent: { reasoningText: { text: thinking, signature } } });
  }
  // A tool call that was cut off still arrives as valid JSON, with its unfinished fields left out.
  if (text)
    content.push(
      tool
        ? { toolUse: { toolUseId: "tooluse_1", name: tool.name, input: truncated ? {} : JSON.parse(text) } }
        : { text },
    );

  const usage = {
    inputTokens: billed.input,
    outputTokens: fault === "negative-usage" ? -billed.output : billed.output,
    cacheReadInputTokens: billed.cacheRead || undefined,
    cacheWriteInputTokens: billed.cacheWrite || undefined,
    totalTokens: billed.input + billed.cacheRead + billed.cacheWrite + billed.output,
  };
  return {
    output: { message: { role: "assistant", content } },
    stopReason: (fault && STOP_REASONS[fault]) ?? (truncated ? "max_tokens" : tool ? "tool_use" : "end_turn"),
    usage: fault === "no-usage" ? undefined : usage,
    metrics: { latencyMs: 1 },
  };
}
