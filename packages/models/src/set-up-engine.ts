import { type EngineSetup, LITTLE_THINKING, UsageError } from "@coursewright/contracts";
import type { Env } from "@coursewright/platform";
import { castFor } from "./cast.ts";
import { forgetEngines } from "./engine-for.ts";
import { EngineError } from "./engines/engine.ts";
import { openEngine } from "./engines/open-engine.ts";
import { atServer } from "./set-price.ts";

const PATIENCE_MS = 60_000;
/** Any reply shows that the key works, also one that is cut off. */
const OUTPUT_TOKENS = 64;

/** A blank clears a setting, so that one provider's key or model never goes to another. */
export function settingsFor(setup: EngineSetup, env: Env): Record<string, string> {
  const chosen = { LEARN_ENGINE: setup.engine, LEARN_WRITER_MODEL: "" };
  if (setup.engine === "gemini") return { ...chosen, GEMINI_API_KEY: setup.key, GOOGLE_API_KEY: "" };
  if (setup.engine === "bedrock") {
    return { ...chosen, AWS_BEARER_TOKEN_BEDROCK: setup.key, ...(setup.region && { AWS_REGION: setup.region }) };
  }
  const { key = "", baseUrl, model, price } = setup;
  const server = { OPENAI_BASE_URL: baseUrl, OPENAI_API_KEY: key };
  const prices = `${env.LEARN_PRICES ?? ""} ${atServer(model, server)}=${price.input},${price.output}`;
  return { ...chosen, ...server, LEARN_WRITER_MODEL: model, LEARN_PRICES: prices.trim() };
}

/** Makes one tiny call, and throws the provider's reason if that fails. */
export async function tryEngine(name: EngineSetup["engine"], env: Env): Promise<void> {
  const request = {
    step: "probe/key",
    model: castFor({ engine: name }, env).teacher.model,
    modelSetting: "--model",
    instruction: "This is a test of the connection. Answer true.",
    input: "Is it working?",
    effort: LITTLE_THINKING.effort,
    maxOutputTokens: OUTPUT_TOKENS,
  };
  const properties = { answer: { type: "boolean" as const } };
  try {
    const engine = await openEngine(name, env);
    await engine(
      { ...request, schema: { type: "object", properties, required: ["answer"], additionalProperties: false } },
      AbortSignal.timeout(PATIENCE_MS),
    );
  } catch (error) {
    throw error instanceof EngineError ? new UsageError(`Nothing was saved. ${error.message}`) : error;
  }
}

/** The running services use these from their next call on. */
export function applySettings(env: Env, settings: Record<string, string>): void {
  Object.assign(env, settings);
  forgetEngines(env);
}
