import type { Price, Usage } from "@coursewright/contracts";
import { ask, type Prompt } from "@coursewright/models";
import { type Job, on, type Queryable, type Service } from "@coursewright/platform";
import { onTestFinished } from "vitest";
import { z } from "zod";
import { type Provider, type StandIn, type StandInOptions, startStandIn } from "../providers/start-stand-in.ts";

const Knot = z.object({ knot: z.string() });
export type Knot = z.infer<typeof Knot>;
export const KNOT: Knot = { knot: "bowline" };

/** Ten micro-dollars an output token, and input free: a call of `askKnot` holds exactly a cent. */
export const A_CENT_A_CALL: Price = { input: 0, output: 10 };
/** With this much thinking, the stand-in bills the whole output limit of `askKnot`. */
export const TO_THE_LIMIT = { thinkingTokens: 995 };

export function askKnot(job: Job, step: string, changes: Partial<Prompt<Knot>> = {}): Promise<Knot> {
  return ask(job, {
    step,
    role: "teacher",
    instruction: "Name a knot.",
    context: { use: "mooring" },
    schema: Knot,
    maxOutputTokens: 1000,
    thinking: { effort: "low", room: 0 },
    ...changes,
  });
}

/** A teacher that does `work` for each `lesson.assigned`. */
export function teacher(work: (job: Job) => Promise<unknown>, slots = 8): Service {
  return { name: "teacher", slots, handlers: [on("lesson.assigned", async (_, job) => void (await work(job)))] };
}

/** A stand-in that answers `KNOT`, and closes when the test ends. */
export async function knotProvider(
  options: Partial<StandInOptions> = {},
  provider: Provider = "gemini",
): Promise<StandIn> {
  const standIn = await startStandIn(provider, { answer: () => KNOT, ...options });
  onTestFinished(() => standIn.close());
  return standIn;
}

/** In micro-dollars, by the stand-in's own count and with none of the meter's code. */
export function billedMicros({ calls }: StandIn, price: Price): number {
  const cost = ({ input, cacheRead, cacheWrite, output }: Usage): number =>
    (input + cacheRead + cacheWrite) * price.input + output * price.output;
  return calls.reduce((sum, { billed }) => sum + cost(billed), 0);
}

/** The whole ledger, in micro-dollars. */
export async function ledgerOf(db: Queryable): Promise<{ spent: number; flying: number }> {
  const rows = await db.query<{ spent: number; flying: number }>(
    "SELECT spent_micros AS spent, flying_micros AS flying FROM ledger",
  );
  return rows.reduce((sum, row) => ({ spent: sum.spent + row.spent, flying: sum.flying + row.flying }), {
    spent: 0,
    flying: 0,
  });
}
