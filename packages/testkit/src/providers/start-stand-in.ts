import { unescape as decode } from "node:querystring";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, NO_USAGE } from "@coursewright/contracts";
import { bedrockDialect } from "./bedrock/bedrock-dialect.ts";
import type { Accepted, Dialect, HttpReply } from "./dialect.ts";
import { type FaultName, hasFault, type Provider } from "./faults.ts";
import { geminiDialect } from "./gemini/gemini-dialect.ts";
import { generate } from "./generate.ts";
import { listen } from "./listen.ts";
import { openaiDialect } from "./openai/openai-dialect.ts";
import type { StandIn, StandInCall, StandInOptions } from "./stand-in.ts";

export { FAULTS, type FaultName, type Provider, RETRY_DELAY_MS } from "./faults.ts";
export type { StandIn, StandInCall, StandInOptions, StandInRequest } from "./stand-in.ts";

/** Spelled out and not imported, so that a change to it on the wire fails a test. */
const STEP_HEADER = "x-coursewright-step";

/** Thinking that fills a small output limit unless the request asks for little, or leaves room for it. */
export const THINKS: StandInOptions["thinkingTokens"] = { none: 0, low: 1500, medium: 5000, high: 15_000 };

/** Errors that come after the model has run. */
const BILLED_ERRORS: (FaultName | undefined)[] = ["timeout", "model-error", "bad-gateway", "error-in-200"];

/** A loopback server that the provider's real SDK talks to, and that refuses whatever the provider is known to. */
export async function startStandIn(provider: Provider, options: StandInOptions): Promise<StandIn> {
  const dialects: Record<Provider, Dialect> = {
    gemini: geminiDialect,
    bedrock: bedrockDialect(),
    openai: openaiDialect(options),
  };
  const dialect = dialects[provider];
  const calls: StandInCall[] = [];

  const run = async (call: StandInCall, accepted: Accepted, gone: Promise<void>): Promise<HttpReply | undefined> => {
    const request = { step: call.step, ...accepted.prompt };
    const fault = options.fault?.(request);
    if (fault && !hasFault(provider, fault)) throw new Error(`${provider} has no fault called ${fault}`);
    call.model = request.model;
    call.fault = fault;
    const error = fault && accepted.error(fault);
    if (error && !BILLED_ERRORS.includes(fault)) return error;

    const generation = await generate(request, fault, options, accepted);
    call.billed = generation.billed;
    const delayMs = options.delayMs?.(request, generation.billed.output) ?? 0;
    if (delayMs > 0) await sleep(delayMs, undefined, { ref: false });
    if (fault === "hang") await gone;
    if (fault === "hang" || fault === "dropped") return undefined;
    return error ?? accepted.reply(generation, fault);
  };

  const { origin, close } = await listen({ http2: dialect.http2, tls: options.tls }, async (request, gone) => {
    const call: StandInCall = {
      step: decode(String(request.headers[STEP_HEADER] ?? "")),
      model: "",
      fault: undefined,
      rejection: undefined,
      startedAt: Date.now(),
      endedAt: undefined,
      billed: NO_USAGE,
    };
    calls.push(call);
    try {
      const reading = dialect.read(request);
      if ("prompt" in reading) return await run(call, reading, gone);
      call.rejection = JSON.stringify(reading.body);
      return reading;
    } catch (error) {
      call.rejection = `The stand-in failed at ${call.step}: ${messageOf(error)}`;
      return dialect.badRequest(call.rejection);
    } finally {
      call.endedAt = Date.now();
    }
  });
  return { env: dialect.env(origin), calls, close };
}
