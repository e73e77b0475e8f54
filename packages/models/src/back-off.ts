import type { EngineError } from "./engines/engine.ts";

/** `first` and `longest` are waits, in units of `LEARN_RETRY_MS`. An overload is waited out for over ten minutes. */
const KINDS = {
  transient: { tries: 6, first: 1, longest: 16 },
  "rate-limit": { tries: 20, first: 4, longest: 4 },
  overloaded: { tries: 12, first: 2, longest: 120 },
};
const LONGEST_WAIT_MS = 600_000;

type Kind = keyof typeof KINDS;

/** A call's latest failure. */
export interface Failure {
  kind: Kind;
  /** How often it has failed in each way. */
  counts: Partial<Record<Kind, number>>;
  waitMs: number;
  reason: string;
}

/** Without `patience`, for a call that a person sits waiting for, an overload counts as any passing fault. */
export function failureOf(
  error: EngineError,
  earlier: Failure | null,
  { retryMs, patience }: { retryMs: number; patience: boolean },
): Failure {
  const kind = error.overloaded && patience ? "overloaded" : error.fault === "rate-limit" ? "rate-limit" : "transient";
  const count = (earlier?.counts[kind] ?? 0) + 1;
  const { first, longest } = KINDS[kind];
  const ownMs = retryMs * Math.min(first * 2 ** (count - 1), longest) * (1 + Math.random() / 2);
  // A provider in high demand may name a second or two, which would use up the tries long before it recovers.
  const ms = kind === "overloaded" ? Math.max(ownMs, error.retryAfterMs ?? 0) : (error.retryAfterMs ?? ownMs);
  const waitMs = Math.ceil(Math.min(ms, LONGEST_WAIT_MS));
  return { kind, counts: { ...earlier?.counts, [kind]: count }, waitMs, reason: error.message };
}

/** The try that follows a failure, or the first. */
export function tryAfter(failure: Failure | null): { number: number; of: number } {
  const kind = failure?.kind ?? "transient";
  return { number: (failure?.counts[kind] ?? 0) + 1, of: KINDS[kind].tries };
}
