import { ENGINES, type EngineName, toMicros } from "@coursewright/contracts";
import { budgetSetting, type Env, wholeSetting } from "@coursewright/platform";

export interface ProviderLimits {
  concurrent: number;
  requestsPerMinute: number;
  tokensPerMinute: number;
}

export interface MeterSettings {
  dailyCapMicros: number;
  limits: Record<EngineName, ProviderLimits>;
}

const CONCURRENT: Record<EngineName, number> = {
  gemini: 24,
  bedrock: 8,
  openai: 4,
  command: 3,
  relay: Infinity,
  replay: Infinity,
};

export function meterSettings(env: Env): MeterSettings {
  const limitsOf = (engine: EngineName): ProviderLimits => {
    const limit = (name: string): number | undefined => wholeSetting(env, `LEARN_${engine.toUpperCase()}_${name}`, 1e9);
    return {
      concurrent: limit("CONCURRENCY") ?? CONCURRENT[engine],
      requestsPerMinute: limit("RPM") ?? Infinity,
      tokensPerMinute: limit("TPM") ?? Infinity,
    };
  };
  return {
    dailyCapMicros: toMicros(budgetSetting(env, "LEARN_DAILY_CAP_USD") ?? 50),
    limits: Object.fromEntries(ENGINES.map((engine) => [engine, limitsOf(engine)])) as MeterSettings["limits"],
  };
}
