import type { EngineName, Role } from "@coursewright/contracts";
import { inSpan, startTiming } from "@coursewright/platform";
import { type Engine, EngineError } from "./engines/engine.ts";

/** OpenTelemetry's names for the providers that it knows. */
const PROVIDERS: Partial<Record<EngineName, string>> = { gemini: "gcp.gemini", bedrock: "aws.bedrock" };

/** Gives each call a span and a duration. Neither holds anything of the request's or the reply's text. */
export function observeCalls(engine: Engine, name: EngineName, role: Role): Engine {
  return (request, signal) => {
    const attributes = {
      "gen_ai.operation.name": "chat",
      "gen_ai.provider.name": PROVIDERS[name] ?? name,
      "gen_ai.request.model": request.model,
      "gen_ai.request.max_tokens": request.maxOutputTokens,
      "coursewright.role": role,
      "coursewright.step": request.step,
    };
    return inSpan({ name: `chat ${request.model}`, kind: "client", attributes }, async (span) => {
      const record = startTiming("model_call");
      const reply = await engine(request, signal).catch((error: unknown) => {
        const outcome = error instanceof EngineError ? error.fault : "interrupted";
        record({ role, engine: name, outcome });
        span.fail(outcome);
        throw error;
      });
      const { stop, usage } = reply;
      record({ role, engine: name, outcome: stop });
      span.set({
        "gen_ai.usage.input_tokens": usage ? usage.input + usage.cacheRead + usage.cacheWrite : undefined,
        "gen_ai.usage.output_tokens": usage?.output,
        "coursewright.outcome": stop,
      });
      return reply;
    });
  };
}
