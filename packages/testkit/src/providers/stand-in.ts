import type { Usage } from "@coursewright/contracts";
import type { FaultName } from "./faults.ts";

export type Effort = "none" | "low" | "medium" | "high";

/** A request as the model would see it. */
export interface StandInRequest {
  step: string;
  model: string;
  /** All the system text, so it ends with whatever the engine adds about the reply's format. */
  instruction: string;
  input: string;
  schema: unknown;
  maxOutputTokens: number;
  /** What the request asked for, else the model's own default. */
  effort: Effort;
}

export interface StandInOptions {
  /** A string is sent as prose, and anything else as the typed answer. If it throws, the call gets a 400 saying why. */
  answer(call: StandInRequest): unknown | Promise<unknown>;
  fault?(call: StandInRequest): FaultName | undefined;
  delayMs?(call: StandInRequest, outputTokens: number): number;
  /** Spent before each answer, within its output limit: always as many, or so many at each effort. */
  thinkingTokens?: number | Record<Effort, number>;
  /** Speaks HTTPS with this key and certificate, in PEM, and over both HTTP/1.1 and HTTP/2. */
  tls?: { key: string; cert: string };
  /** The share of each input, from 0 to 1, that is read from the cache. */
  cachedShare?: number;
  /** `openai` only: cuts a longer input without a word, as Ollama does. */
  contextTokens?: number;
  /** `openai` only: acts as OpenRouter, charging this many USD per million tokens. */
  openRouterPrice?: { input: number; output: number };
}

export interface StandInCall {
  step: string;
  model: string;
  fault: FaultName | undefined;
  /** Why the request was refused as invalid, if it was. */
  rejection: string | undefined;
  /** Milliseconds since the epoch. */
  startedAt: number;
  /** Undefined while the call is under way. A `hang` ends when its client goes away. */
  endedAt: number | undefined;
  /** By the stand-in's own count, at four bytes a token, whether or not the client stayed for the reply. */
  billed: Usage;
}

export interface StandIn {
  /** Points the engine here with dummy keys, and blanks any real ones that it is spread over. */
  env: Record<string, string>;
  calls: StandInCall[];
  close(): Promise<void>;
}
