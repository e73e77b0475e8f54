import { z } from "zod";
import { ENGINES, Lane, Price, Role } from "./course.ts";
import { countOf } from "./plain-text.ts";
import { Prices, Usage } from "./usage.ts";

/** The model that a role uses. */
export const ModelChoice = z.object({
  engine: z.enum(ENGINES),
  model: z.string(),
  /** The model to switch to when the cap would not last. */
  cheaper: z.string().nullable(),
  /** No provider bills for it, so it costs nothing unless a price is given. */
  free: z.boolean(),
  /** It runs on this machine or a private network, so it is unlikely to have room for two calls at once. */
  local: z.boolean().default(false),
  /** The user's price for `model`. When `onlyIfUnknown`, a listed price comes first. */
  given: z.object({ price: Price, onlyIfUnknown: z.boolean() }).nullable(),
});
export type ModelChoice = z.infer<typeof ModelChoice>;

export const Cast = z.record(Role, ModelChoice);
export type Cast = z.infer<typeof Cast>;

const Reserve = z.object({
  /** Chosen by the caller: the same id again returns the same hold. */
  holdId: z.string(),
  courseId: z.uuid(),
  step: z.string(),
  role: Role,
  lessonId: z.string().nullable(),
  /** The job's lane, which may not be its course's. A worker of an older release names none. */
  lane: Lane.optional(),
  /** The course can do without this call, so it gets a smaller share of the cap. */
  optional: z.boolean(),
  cast: Cast,
  inputTokens: z.int().nonnegative(),
  outputTokens: z.int().nonnegative(),
  /** After this long, an unsettled hold counts as spent. */
  lifetimeMs: z.int().positive(),
});
export type Reserve = z.infer<typeof Reserve>;

const Reservation = z.discriminatedUnion("outcome", [
  z.object({ outcome: z.literal("granted"), model: z.string(), price: Price }),
  /** Other calls' holds or a rate limit are in the way. */
  z.object({ outcome: z.literal("wait"), ms: z.number() }),
  /** Earlier lessons need the money first. The caller gives up its slot, which they may need too. */
  z.object({ outcome: z.literal("later") }),
  /** An optional call does not fit its share. */
  z.object({ outcome: z.literal("skip"), reason: z.string() }),
  z.object({ outcome: z.literal("refused"), reason: z.string() }),
]);
export type Reservation = z.infer<typeof Reservation>;

const Settle = z.object({
  holdId: z.string(),
  /** Null when nobody knows what was billed: the whole hold is then spent. */
  usage: Usage.nullable(),
  chargedMicros: z.int().nonnegative().optional(),
  /** The provider asked for a pause this long. */
  pauseMs: z.number().nonnegative().optional(),
});
export type Settle = z.infer<typeof Settle>;

/** The ways out when a course is likely to need more than its cap. */
export const Shortfall = z.object({
  /** How many lessons the cap pays for. It may be none. */
  lessons: z.int(),
  /** The cap that pays for them all. */
  capUsd: z.number(),
  /** A sentence on what happens if neither is changed. */
  otherwise: z.string(),
});
export type Shortfall = z.infer<typeof Shortfall>;

/** The change to ask of an outline that has more lessons than its cap pays for. */
export function fewerLessons(lessons: number): string {
  return `Plan at most ${countOf(lessons, "lesson")} in all, and keep those that matter most for my goal.`;
}

/** What a course, or the rest of one, is likely to take. `usd` includes what is already spent. */
export const Forecast = z.object({
  calls: z.int(),
  usd: z.number(),
  cheaperUsd: z.number().nullable(),
  shortfall: Shortfall.nullable(),
});
export type Forecast = z.infer<typeof Forecast>;

/** The meter's requests, each with its reply. */
export const REQUESTS = {
  "meter.reserve": { request: Reserve, reply: Reservation },
  "meter.settle": { request: Settle, reply: z.object({}) },
  "meter.forecast": {
    request: z.object({
      cast: Cast,
      lessons: z.int(),
      review: z.boolean(),
      capUsd: z.number(),
      /** Once it is `planned`, its research and planning count as done. */
      course: z.object({ id: z.uuid(), planned: z.boolean() }).nullable(),
    }),
    reply: z.union([Forecast.extend({ prices: Prices.optional() }), z.object({ refused: z.string() })]),
  },
} as const;

export type RequestName = keyof typeof REQUESTS;
export type RequestOf<Name extends RequestName> = z.infer<(typeof REQUESTS)[Name]["request"]>;
export type ReplyTo<Name extends RequestName> = z.infer<(typeof REQUESTS)[Name]["reply"]>;
