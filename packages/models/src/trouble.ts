import type { Course } from "@coursewright/contracts";
import type { Platform, Queryable } from "@coursewright/platform";
import { tryAfter } from "./back-off.ts";
import { openCalls } from "./journal.ts";
import { callTimes } from "./slow-calls.ts";

const STATE = {
  transient: "is not answering",
  "rate-limit": "limits the rate of calls",
  overloaded: "is overloaded",
};

export interface Trouble {
  /** For the course's owner. */
  text: string;
  /** Every call under way is slow. */
  isSilent: boolean;
}

function inWords(ms: number): string {
  return ms < 120_000 ? `${Math.ceil(ms / 1000)} s` : `${Math.round(ms / 60_000)} min`;
}

/** The meter holds every call back after one, in any course, has met the provider's limit. */
async function pausedMs(db: Queryable, engine: string): Promise<number> {
  const [pause] = await db.query<{ ms: number }>(
    "SELECT (extract(epoch FROM until - now()) * 1000)::bigint AS ms FROM provider_pauses WHERE engine = $1",
    [engine],
  );
  return pause?.ms ?? 0;
}

/** How the provider is holding up a build, if it is. */
export async function troubleOf({ db, env }: Platform, { id, options }: Course): Promise<Trouble | undefined> {
  const calls = await openCalls(db, id);
  const silences = calls.flatMap(({ silentMs }) => silentMs ?? []);
  const isSilent = silences.length > 0 && Math.min(...silences) > callTimes(env).slowMs;
  const [worst] = calls.toSorted((a, b) => tryAfter(b.failure).number - tryAfter(a.failure).number);
  if (!worst) return undefined;
  const { number, of } = tryAfter(worst.failure);
  const count = `(try ${number} of ${of})`;
  if (worst.failure) {
    const next = worst.retryInMs > 0 ? ` The next try is in ${inWords(worst.retryInMs)}.` : "";
    return { text: `The provider ${STATE[worst.failure.kind]} ${count}.${next} ${worst.failure.reason}`, isSilent };
  }
  if (isSilent)
    return { text: `The provider has not answered for ${inWords(Math.min(...silences))} ${count}.`, isSilent };
  const heldMs = silences.length > 0 ? 0 : await pausedMs(db, options.engine);
  if (heldMs <= 0) return undefined;
  return { text: `The provider ${STATE["rate-limit"]}. The next try is in ${inWords(heldMs)}.`, isSilent };
}
