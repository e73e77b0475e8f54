import { type ModelChoice, type Price, readPrice, UsageError } from "@coursewright/contracts";
import type { Env } from "@coursewright/platform";

/** Names a model at one server, so that the price of a free one never follows its name to a paid one. */
export function atServer(model: string, env: Env): string {
  const host = URL.parse(env.OPENAI_BASE_URL ?? "")?.host;
  return host ? `${model}@${host}` : model;
}

/** Reads entries such as `qwen3@localhost:11434=0,0`, `gpt-5=1.25,10` and, for every other `openai` model, `1,2`. */
export function setPrice({ engine, model }: Pick<ModelChoice, "engine" | "model">, env: Env): Price | undefined {
  if (engine === "relay" || engine === "replay") return undefined;
  const entries = (env.LEARN_PRICES ?? "").replace(/\s*([,=])\s*/g, "$1").match(/[^\s;]+/g) ?? [];
  const prices = new Map(entries.map(readEntry));
  const names = engine === "openai" ? [atServer(model, env), model, ""] : [model];
  return names.map((name) => prices.get(name)).find(Boolean);
}

function readEntry(entry: string): [string, Price] {
  const equals = entry.indexOf("=");
  const price = readPrice(entry.slice(equals + 1));
  if (price && equals !== 0) return [entry.slice(0, Math.max(0, equals)), price];
  throw new UsageError(
    `LEARN_PRICES is not valid at "${entry.slice(0, 80)}": it must be entries of MODEL=IN,OUT with spaces between them, in USD per million tokens.`,
  );
}
