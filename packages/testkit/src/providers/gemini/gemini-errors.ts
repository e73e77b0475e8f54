import type { HttpReply } from "../dialect.ts";
import { type FaultName, RETRY_DELAY_MS } from "../faults.ts";

export function googleError(code: number, status: string, message: string, details?: object[]): HttpReply {
  return { status: code, body: { error: { code, message, status, details } } };
}

export function geminiErrors(model: string, key: string): Partial<Record<FaultName, HttpReply>> {
  return {
    "rate-limit": overQuota("GenerateRequestsPerMinutePerProjectPerModel", 1000, model),
    "daily-quota": overQuota("GenerateRequestsPerDayPerProjectPerModel-FreeTier", 20, model),
    "no-quota": overQuota("GenerateRequestsPerMinutePerProjectPerModel-FreeTier", 0, model),
    "spend-rate": googleError(429, "RESOURCE_EXHAUSTED", "You exceeded your spend-based rate limit."),
    "no-credit": googleError(429, "RESOURCE_EXHAUSTED", "Your prepayment credits are depleted."),
    "server-error": googleError(500, "INTERNAL", "An internal error has occurred."),
    unavailable: googleError(503, "UNAVAILABLE", "This model is currently experiencing high demand."),
    timeout: googleError(504, "DEADLINE_EXCEEDED", "Deadline expired before operation could complete."),
    "bad-key": badKey(key),
    "no-access": googleError(
      403,
      "PERMISSION_DENIED",
      `Permission denied: Consumer 'api_key:${key}' has been suspended.`,
    ),
    "unknown-model": unknownModel(model),
    "too-long": googleError(
      400,
      "INVALID_ARGUMENT",
      "The input token count (1200000) exceeds the maximum number of tokens allowed (1048576).",
    ),
    "blocked-prompt": { status: 200, body: { promptFeedback: { blockReason: "PROHIBITED_CONTENT" } } },
  };
}

export function badKey(key: string): HttpReply {
  return googleError(400, "INVALID_ARGUMENT", `API key not valid: ${key}. Please pass a valid API key.`, [
    { "@type": "type.googleapis.com/google.rpc.ErrorInfo", reason: "API_KEY_INVALID", domain: "googleapis.com" },
  ]);
}

export function unknownModel(model: string): HttpReply {
  return googleError(404, "NOT_FOUND", `models/${model} is not found, or is no longer available to new users.`);
}

/** A daily quota carries a short delay too. */
function overQuota(quotaId: string, limit: number, model: string): HttpReply {
  return googleError(
    429,
    "RESOURCE_EXHAUSTED",
    `You exceeded your current quota, please check your plan and billing details.\n* limit: ${limit}, model: ${model}`,
    [
      { "@type": "type.googleapis.com/google.rpc.QuotaFailure", violations: [{ quotaId, quotaValue: String(limit) }] },
      { "@type": "type.googleapis.com/google.rpc.RetryInfo", retryDelay: `${RETRY_DELAY_MS / 1000}s` },
    ],
  );
}
