import { EngineError } from "./engine.ts";

export interface Refusal {
  provider: string;
  status: number;
  /** The provider's message, already through `quoteSafely`. */
  said: string;
  retryAfterMs: number | undefined;
}

/** The model may have run to its end behind each of these: a time-out, or a gateway that lost its upstream. */
const MAYBE_BILLED = new Set([408, 424, 499, 502, 504, 520, 524]);

/** What an HTTP status means when the provider's own rules have nothing more to say. */
export function statusError({ provider, status, said, retryAfterMs }: Refusal): EngineError {
  if (status === 429) {
    // A limit on spending states no delay, and nor does any other whose window may be long.
    const overloaded = retryAfterMs === undefined || /spend/i.test(said);
    return new EngineError("rate-limit", `${provider} asks for fewer calls: ${said}`, { retryAfterMs, overloaded });
  }
  const maybeBilled = MAYBE_BILLED.has(status);
  if (status >= 500 || maybeBilled) {
    const options = { maybeBilled, retryAfterMs, overloaded: status === 503 || status === 529 };
    return new EngineError("transient", `${provider} failed with ${status}: ${said}`, options);
  }
  return new EngineError("rejected", `${provider} rejected the request with ${status}: ${said}`);
}

/** Two lines: what happened in the provider's words, and what to do. */
export function needsUser(problem: string, said: string, advice: string): EngineError {
  return new EngineError("needs-user", `${problem}: ${said}\n${advice}`);
}

/** Reads the delay from whichever header carries it, the most precise first. */
export function retryAfterMs(headers: Record<string, string | string[] | undefined>): number | undefined {
  const header = (name: string): string => String(headers[name] ?? "").trim() || "absent";
  const delays = [
    Number(header("retry-after-ms")),
    Number(header("x-amz-retry-after")),
    Number(header("retry-after")) * 1000,
    /[a-z]{3},/i.test(header("retry-after")) ? Math.max(0, Date.parse(header("retry-after")) - Date.now()) : Number.NaN,
  ];
  const delay = delays.find((ms) => Number.isFinite(ms) && ms >= 0);
  return delay === undefined ? undefined : Math.ceil(delay);
}
