const PASSING = [
  "rate-limit",
  "server-error",
  "unavailable",
  "timeout",
  "dropped",
  "empty",
  "thinking-only",
  "cut-off",
  "prose",
  "fenced",
  "no-usage",
  "negative-usage",
] as const;
const LASTING = ["bad-key", "no-access", "unknown-model", "daily-quota", "no-credit"] as const;

/**
 * The documented ways to fail. Asking again cures a `passing` one; a `lasting` one needs the user; `final` ones belong
 * to the request, which the provider will never answer.
 */
export const FAULTS = {
  gemini: {
    passing: [...PASSING, "recitation", "continuation", "malformed-output", "spend-rate"],
    lasting: [...LASTING, "no-quota"],
    final: ["filtered", "blocked-prompt", "too-long"],
  },
  bedrock: {
    passing: [...PASSING, "malformed-tool-use", "malformed-output", "model-not-ready", "model-error"],
    lasting: [...LASTING, "first-use-form", "no-subscription", "expired-token"],
    final: ["filtered", "too-long"],
  },
  openai: {
    passing: [...PASSING, "error-in-200", "bad-gateway", "in-flight-budget"],
    lasting: [...LASTING, "small-context"],
    final: ["filtered", "blocked-prompt"],
  },
} as const;

export type Provider = keyof typeof FAULTS;

/** `hang` is billed and never answered. */
export type FaultName<P extends Provider = Provider> =
  (typeof FAULTS)[P]["passing" | "lasting" | "final"][number] | "hang";

/** The delay that a `rate-limit` asks for. */
export const RETRY_DELAY_MS = 50;

export function hasFault(provider: Provider, fault: FaultName): boolean {
  return fault === "hang" || Object.values<readonly FaultName[]>(FAULTS[provider]).flat().includes(fault);
}
