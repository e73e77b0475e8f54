import { ENGINES, type EngineName, type ModelChoice, toMicros } from "@coursewright/contracts";
import { budgetSetting, type Env, wholeSetting } from "@coursewright/platform";

export interface ProviderLimits {
  concurrent: number;
  requestsPerMinute: number;
  tokensPerMinute: number;
}

export interface MeterSettings {
  dailyCapMicros: number;
  limitsFor(choice: Pick<ModelChoice, "engine" | "local">): ProviderLimits;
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
  const limitsFor: MeterSettings["limitsFor"] = ({ engine, local }) => {
    const limit = (name: string): number | undefined => wholeSetting(env, `LEARN_${engine.toUpperCase()}_${name}`, 1e9);
    return {
      // A local server's calls share one context, and calls that each fit it fail together.
      concurrent: limit("CONCURRENCY") ?? (local ? 1 : CONCURRENT[engine]),
      requestsPerMinute: limit("RPM") ?? Infinity,
      tokensPerMinute: limit("TPM") ?? Infinity,
    };
  };
  // A bad value is an error at start-up, and not at the first call.
  for (const engine of ENGINES) limitsFor({ engine, local: false });
  return { dailyCapMicros: toMicros(budgetSetting(env, "LEARN_DAILY_CAP_USD") ?? 50), limitsFor };
}
