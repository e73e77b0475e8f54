import { z } from "zod";
import { type Dialect, firstBroken, type HttpReply, MODEL_MAX_TOKENS } from "../dialect.ts";
import type { FaultName } from "../faults.ts";
import type { Generation } from "../generate.ts";
import { badKey, geminiErrors, googleError, unknownModel } from "./gemini-errors.ts";
import { GEMINI_RULES, GeminiBody } from "./gemini-rules.ts";

const KEY = "stand-in-gemini-key-0123456789";

const FINISH_REASONS: Partial<Record<FaultName, string>> = {
  recitation: "RECITATION",
  continuation: "CONTINUATION",
  "malformed-output": "MALFORMED_RESPONSE",
  filtered: "SAFETY",
};

const EFFORTS = { MINIMAL: "none", LOW: "low", MEDIUM: "medium", HIGH: "high" } as const;

export const geminiDialect: Dialect = {
  http2: false,
  env: (origin) => ({ GEMINI_API_KEY: KEY, GOOGLE_API_KEY: "", GOOGLE_GEMINI_BASE_URL: origin }),
  badRequest,
  read({ method, path, headers, body }) {
    const model = /^\/v1beta\/models\/([^/:]+):generateContent$/.exec(path)?.[1];
    if (method !== "POST" || !model) return googleError(404, "NOT_FOUND", `No method answers ${method} ${path}.`);
    const key = headers["x-goog-api-key"];
    if (!key)
      return googleError(403, "PERMISSION_DENIED", "Method doesn't allow unregistered callers. Please use an API key.");
    if (key !== KEY) return badKey(String(key));
    if (/^gemini-[12]\./.test(model)) return unknownModel(model);

    const parsed = GeminiBody.safeParse(body);
    if (!parsed.success) return badRequest(`Invalid JSON payload received. ${z.prettifyError(parsed.error)}`);
    const complaint = firstBroken(GEMINI_RULES, { ...parsed.data, model });
    if (complaint) return badRequest(complaint);

    const { systemInstruction, contents, generationConfig: config } = parsed.data;
    const textOf = (parts: { text?: string }[]): string => parts.flatMap(({ text }) => text ?? []).join("\n\n");
    return {
      prompt: {
        model,
        instruction: textOf(systemInstruction?.parts ?? []),
        input: textOf(contents.flatMap(({ parts }) => parts)),
        schema: config.responseJsonSchema ?? config.responseSchema,
        maxOutputTokens: config.maxOutputTokens ?? MODEL_MAX_TOKENS,
        effort: EFFORTS[config.thinkingConfig?.thinkingLevel ?? (model.includes("lite") ? "MINIMAL" : "MEDIUM")],
      },
      error: (fault) => geminiErrors(model, KEY)[fault],
      reply: (generation, fault) => ({ status: 200, body: { ...response(generation, fault), modelVersion: model } }),
    };
  },
};

function badRequest(message: string): HttpReply {
  return googleError(400, "INVALID_ARGUMENT", message);
}

/** Like the service, it leaves out empty content and counts of zero. */
function response({ text, truncated, thinkingTokens, billed }: Generation, fault: FaultName | undefined): object {
  const candidate = {
    index: 0,
    content: text ? { role: "model", parts: [{ text, thoughtSignature: "c2lnbmVk" }] } : undefined,
    finishReason: (fault && FINISH_REASONS[fault]) ?? (truncated ? "MAX_TOKENS" : "STOP"),
    continuationToken: fault === "continuation" ? "bW9yZQ==" : undefined,
  };
  const promptTokenCount = billed.input + billed.cacheRead;
  const usageMetadata = {
    promptTokenCount,
    cachedContentTokenCount: billed.cacheRead || undefined,
    candidatesTokenCount: fault === "negative-usage" ? -billed.output : billed.output - thinkingTokens || undefined,
    thoughtsTokenCount: thinkingTokens || undefined,
    totalTokenCount: promptTokenCount + billed.output,
  };
  return { candidates: [candidate], usageMetadata: fault === "no-usage" ? undefined : usageMetadata };
}
