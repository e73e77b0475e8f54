import type { Lane } from "@coursewright/contracts";
import { type Queryable, shareOf } from "@coursewright/platform";
import type { ProviderLimits } from "./settings.ts";

export const ASK_AGAIN_MS = 200;
/** Many batch calls wait at once, and each asking takes the meter's lock. */
const BATCH_ASK_AGAIN_MS = 500;
/** A caller asks again at least this often, so that it hears of a stop. */
const LONGEST_WAIT_MS = 2000;
/** How late a waiting person's call may ask again, and still find its place kept. */
const KEPT_MS = 1000;

interface Call {
  engine: string;
  lane: Lane;
  tokens: number;
}

/** The name under which `provider_pauses` holds back one lane of an engine. */
function laneOf(engine: string, lane: Lane): string {
  return `${engine} ${lane}`;
}

/**
 * How long a call of this size must wait for the provider's shared limits, or 0. While a person's call waits, the batch
 * lane is paused: otherwise whatever comes free would go to whoever asks first.
 */
export async function providerWait(db: Queryable, call: Call, limits: ProviderLimits): Promise<number> {
  const ms = await waitFor(db, call, limits);
  if (ms === 0) return 0;
  if (call.lane === "batch") return Math.max(ms, BATCH_ASK_AGAIN_MS);
  await db.query(
    `INSERT INTO provider_pauses (engine, until) VALUES ($1, clock_timestamp() + $2 * interval '1 millisecond')
     ON CONFLICT (engine) DO UPDATE SET until = greatest(provider_pauses.until, excluded.until)`,
    [laneOf(call.engine, "batch"), ms + KEPT_MS],
  );
  return ms;
}

async function waitFor(db: Queryable, { engine, lane, tokens }: Call, limits: ProviderLimits): Promise<number> {
  const [load] = await db.query<{ pausedMs: number | null; flying: number; requests: number; tokens: number }>(
    `SELECT (SELECT ceil(extract(epoch FROM max(until) - now()) * 1000)::bigint FROM provider_pauses
             WHERE engine IN ($1, $2)) AS "pausedMs",
       count(*) FILTER (WHERE in_flight) AS flying,
       count(*) FILTER (WHERE recent) AS requests,
       coalesce(sum(coalesce(input_tokens + output_tokens, held_tokens)) FILTER (WHERE recent), 0)::bigint AS tokens
     FROM (SELECT *, created_at > now() - interval '1 minute' AS recent FROM ledger
           WHERE engine = $1 AND created_at > now() - interval '2 days') AS calls`,
    [engine, laneOf(engine, lane)],
  );
  if (!load) return 0;
  if ((load.pausedMs ?? 0) > 0) return Math.min(load.pausedMs ?? 0, LONGEST_WAIT_MS);
  if (load.flying >= shareOf(lane, limits.concurrent)) return ASK_AGAIN_MS;
  // A call larger than a whole minute's tokens goes alone, or it would wait for ever.
  const tooManyTokens = load.tokens > 0 && load.tokens + tokens > shareOf(lane, limits.tokensPerMinute);
  return load.requests >= shareOf(lane, limits.requestsPerMinute) || tooManyTokens ? 5 * ASK_AGAIN_MS : 0;
}
