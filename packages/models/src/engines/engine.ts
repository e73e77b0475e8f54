import type { Thinking, Usage } from "@coursewright/contracts";

/** The part of JSON Schema that providers take. Bounds are told in `description`, and only `minItems` is also kept. */
export interface PortableSchema {
  type?: "object" | "array" | "string" | "number" | "integer" | "boolean" | "null";
  description?: string;
  properties?: Record<string, PortableSchema>;
  required?: string[];
  additionalProperties?: false;
  items?: PortableSchema;
  minItems?: number;
  enum?: (string | number)[];
  anyOf?: PortableSchema[];
}

/** Requests carry their step key in this header, so that a stand-in can answer by it. */
export const STEP_HEADER = "x-coursewright-step";

export interface ModelRequest {
  step: string;
  model: string;
  /** What the user sets to choose another model for this call, for advice. */
  modelSetting: string;
  instruction: string;
  /** The context, already fenced as data. Never blank. */
  input: string;
  schema: PortableSchema;
  /** How hard to think, for a model that can be told. */
  effort: Thinking["effort"];
  /** Thinking counts within it. */
  maxOutputTokens: number;
  /** The price that the meter reserved at, in USD per million tokens, for providers that route by price. None for an engine that needs none. */
  maxPrice?: { input: number; output: number };
}

/**
 * Why the model stopped. `done`: parse the text. `length`: cut off, so ask again with more room. `glitch`: empty or
 * malformed, so ask again. `recitation`: ask again for the model's own words. `context`: the input is too long.
 * `refused`: asking again will not help.
 */
export type Stop = "done" | "length" | "glitch" | "recitation" | "context" | "refused";

export interface ModelReply {
  text: string;
  stop: Stop;
  /** The provider's own word for the stop. */
  detail: string;
  /** Null when the provider reported none, or nonsense; the whole hold then counts as spent. */
  usage: Usage | null;
  /** What the provider says that it charged, when it says so. */
  chargedMicros?: number;
}

/** Has the model run once: no retry and no continuation. Rejects with an `EngineError`, also when aborted. */
export type Engine = (request: ModelRequest, signal: AbortSignal) => Promise<ModelReply>;

/**
 * `transient`: try again. `rate-limit`: every replica waits, then tries again. `needs-user`: the course is parked, and
 * the message says what to do. `rejected`: the provider will never take this request.
 */
export type EngineFault = "transient" | "rate-limit" | "needs-user" | "rejected";

/** A call that gave no reply. Its message holds no key. */
export class EngineError extends Error {
  override readonly name = "EngineError";
  readonly fault: EngineFault;
  /** False only when the provider surely charged nothing. */
  readonly maybeBilled: boolean;
  readonly retryAfterMs: number | undefined;
  /** It passes in minutes, not seconds: the provider is in high demand, or counts spending over a long window. */
  readonly overloaded: boolean;

  constructor(
    fault: EngineFault,
    message: string,
    options: { maybeBilled?: boolean; retryAfterMs?: number; overloaded?: boolean } = {},
  ) {
    super(message);
    this.fault = fault;
    this.maybeBilled = options.maybeBilled ?? false;
    this.retryAfterMs = options.retryAfterMs;
    this.overloaded = options.overloaded ?? false;
  }
}
