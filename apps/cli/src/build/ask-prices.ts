import { readPrice } from "@coursewright/contracts";
import { remoteAddress } from "../client/remote-address.ts";
import { inHome } from "../local/home.ts";
import { currentEnv, saveSetting } from "../local/settings.ts";
import type { EngineFlags } from "../program/flags.ts";
import { askLine, hasTerminal } from "../terminal/ask-line.ts";
import { typedPath, warn } from "../terminal/print.ts";

type Flags = EngineFlags & { review?: boolean; yes?: boolean };

/**
 * Asks once for each price that the flags' models lack, or for those of `unpriced`, and saves it. Returns whether any
 * was saved. Where nobody can be asked, the server says what to set.
 */
export async function askPrices(flags: Flags, unpriced?: string[]): Promise<boolean> {
  if (flags.yes || !hasTerminal()) return false;
  const env = await currentEnv();
  // The environment outranks what is saved, and another machine's server reads neither.
  if (process.env.LEARN_PRICES?.trim() || remoteAddress(env)) return false;
  const models = unpriced ?? (await unpricedIn(flags, env));
  if (models.length === 0) return false;

  warn("A cap needs a price, and even a server on this machine may pass calls on to a provider that bills for them.");
  for (const model of models) {
    const price = await askPrice(model);
    if (price === undefined) return false;
    const saved = (await currentEnv()).LEARN_PRICES ?? "";
    await saveSetting("LEARN_PRICES", `${saved} ${model}=${price}`.trim());
  }
  warn(`Saved as LEARN_PRICES in ${typedPath(inHome("settings.json"))}.`);
  return true;
}

/** A mistake in the flags is left for the server to name. */
async function unpricedIn(flags: Flags, env: NodeJS.ProcessEnv): Promise<string[]> {
  const { defaultEngine, unpricedModels } = await import("@coursewright/models");
  return Promise.try(() => {
    const engine = flags.engine ?? defaultEngine(env);
    return engine ? unpricedModels({ ...flags, engine, review: flags.review ?? true }, env) : [];
  }).catch(() => []);
}

async function askPrice(model: string): Promise<string | undefined> {
  for (;;) {
    const answer = await askLine(`Price of ${model}, as IN,OUT in USD per million tokens (0,0 if it is free): `);
    if (!answer) return undefined;
    const price = readPrice(answer);
    if (price) return `${price.input},${price.output}`;
    warn("That is not a price. Type two amounts, such as 0.75,3.75 or 0,0.");
  }
}
