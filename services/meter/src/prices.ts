/** USD per million tokens, which is also micro-dollars per token. */
export interface Rates {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
}

export interface ListedPrice extends Rates {
  engine: "gemini" | "bedrock";
  model: string;
  /** The first moment that it applies. A later entry for the model replaces it. */
  from: string;
  /** Above this many input tokens, every rate is multiplied. */
  long?: { above: number; times: number };
}

const CHECKED = "2026-12-25T00:00:00Z";

function gemini(model: string, input: number, output: number, cacheRead: number, from = CHECKED): ListedPrice {
  return { engine: "gemini", model, from, input, output, cacheRead, cacheWrite: input };
}

function claude(model: string, input: number, output: number, cacheRead: number): ListedPrice {
  return {
    engine: "bedrock",
    model: `anthropic.${model}`,
    from: CHECKED,
    input,
    output,
    cacheRead,
    cacheWrite: input * 1.25,
  };
}

/** Second-hand figures, as they stood on the `CHECKED` date. Bedrock's are those of the `global.` profiles. */
export const PRICES: ListedPrice[] = [
  gemini("gemini-3.8-flash", 0.75, 3.75, 0.075),
  gemini("gemini-3.8-flash", 1.5, 7.5, 0.15, "2027-01-01T00:00:00Z"),
  gemini("gemini-3.5-flash-lite", 0.3, 2.5, 0.03),
  gemini("gemini-4-argon", 4, 20, 0.2),
  claude("claude-sonnet-4-6", 3, 15, 0.3),
  claude("claude-haiku-4-5-20251001-v1:0", 1, 5, 0.1),
  claude("claude-sonnet-5-5", 2, 10, 0.1),
  { ...claude("claude-haiku-5-5", 0.1, 0.5, 0.01), long: { above: 100_000, times: 5 } },
  claude("claude-opus-5-5", 4, 20, 0.2),
];

/** What each Bedrock inference profile costs, against the listed price. */
export const BEDROCK_PROFILES: Record<string, number> = { global: 1, us: 1.1, eu: 1.1, apac: 1.1, jp: 1.1, au: 1.1 };
