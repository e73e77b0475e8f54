import type { Cast, ModelChoice, Usage } from "@coursewright/contracts";
import { BEDROCK_PROFILES, PRICES, type Rates } from "./prices.ts";

const FREE: Rates = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };

/** The rates for a call with this much input at this time. Undefined when a provider bills and nobody knows how much. */
export function ratesFor(choice: ModelChoice, model: string, at: Date, inputTokens: number): Rates | undefined {
  const listed = listedRates(choice.engine, model, at, inputTokens);
  if (!choice.given || (choice.given.onlyIfUnknown && listed)) return listed ?? (choice.free ? FREE : undefined);
  // A given price says nothing of caching, so a cache earns no discount.
  const { input, output } = choice.given.price;
  return { input, output, cacheRead: input, cacheWrite: choice.engine === "bedrock" ? input * 1.25 : input };
}

function listedRates(engine: string, id: string, at: Date, inputTokens: number): Rates | undefined {
  const [profile = "", ...rest] = id.split(".");
  const model = engine === "bedrock" ? rest.join(".") : id.replace(/^models\//, "");
  const markup =
    engine !== "bedrock" ? 1 : Object.hasOwn(BEDROCK_PROFILES, profile) ? BEDROCK_PROFILES[profile] : undefined;
  const entries = PRICES.filter((price) => price.engine === engine && price.model === model);
  const price = entries.findLast(({ from }) => new Date(from) <= at) ?? entries[0];
  if (!price || markup === undefined) return undefined;
  const times = markup * (price.long && inputTokens > price.long.above ? price.long.times : 1);
  return {
    input: price.input * times,
    output: price.output * times,
    cacheRead: price.cacheRead * times,
    cacheWrite: price.cacheWrite * times,
  };
}

/** In micro-dollars, rounded up. */
export function costOf(usage: Usage, rates: Rates): number {
  const micros =
    usage.input * rates.input +
    usage.output * rates.output +
    usage.cacheRead * rates.cacheRead +
    usage.cacheWrite * rates.cacheWrite;
  // Without the first rounding, 0.1 × 30 would come to 4.
  return Math.ceil(Math.round(micros * 1e6) / 1e6);
}

export function inputOf(usage: Usage): number {
  return usage.input + usage.cacheRead + usage.cacheWrite;
}

/** The dearest rates at any of the moments: a call that spans a price change may be billed at either. */
export function dearestRates(
  choice: ModelChoice,
  model: string,
  moments: Date[],
  inputTokens: number,
): Rates | undefined {
  const all = moments.flatMap((at) => ratesFor(choice, model, at, inputTokens) ?? []);
  return all.toSorted((a, b) => b.output - a.output)[0];
}

export function worstCase(inputTokens: number, outputTokens: number, rates: Rates): number {
  const input = Math.max(rates.input, rates.cacheRead, rates.cacheWrite);
  return costOf({ input: inputTokens, output: outputTokens, cacheRead: 0, cacheWrite: 0 }, { ...rates, input });
}

export function unknownPrice({ model }: ModelChoice, { teacher }: Cast): string {
  const flag = model === teacher.model ? "with --price IN,OUT or " : "";
  return `The price of ${model} is not known, so no cap could hold. Give it ${flag}with LEARN_PRICES=${model}=IN,OUT, in USD per million tokens: 0,0 if nobody bills for it. On a server, only the operator can.`;
}
