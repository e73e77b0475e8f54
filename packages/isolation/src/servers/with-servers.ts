import type { Toolchain } from "@coursewright/contracts";
import { type Limits, serversOf, shellWord } from "@coursewright/runtimes";
import { allEnded, type Box } from "../isolation.ts";
import { type Resident, startResident } from "../resident/resident.ts";
import { resetServers, startServers } from "./scripts.ts";

/** What the last jobs left in their folders. */
const SWEEP = `for left in "\${HOME%/*}"/[0-9]* "$TMPDIR"; do chmod -R u+rwX "$left" 2>/dev/null; rm -rf "$left"; done; mkdir "$TMPDIR"`;

/** Only a copy is judged, so that no check changes the learner's state, and their shell can stay open. */
function copyOf(state: string | undefined): string {
  return state ? `cp -Rp ${shellWord(state)}/0 ${shellWord(state)}/servers "\${HOME%/*}/" 2>/dev/null` : "";
}

/** A box whose runs share one sandbox, in which the toolchain's servers keep running and are clean for each run. */
export function withServers(box: Box, toolchain: Toolchain, limits: Limits): Pick<Box, "run" | "close"> {
  const servers = serversOf(toolchain);
  let current: Resident | undefined;

  async function discard(): Promise<void> {
    const resident = current;
    current = undefined;
    await resident?.stop();
  }

  async function clean(signal: AbortSignal): Promise<Resident> {
    // A job can break a server, and then only a new start will do.
    await current?.control(`${SWEEP}\n${resetServers(servers)}`, signal).catch(discard);
    signal.throwIfAborted();
    if (current) return current;
    current = await startResident(box, toolchain, limits);
    await current.control(`${copyOf(current.places.state)}\n${startServers(servers)}`, signal);
    return current;
  }

  return {
    async run(jobs, signal) {
      try {
        const resident = await clean(signal);
        const ends = await allEnded(jobs.map((job, slot) => resident.run(job, String(slot), signal)));
        if (ends.some((end) => "limit" in end)) await discard();
        return ends;
      } catch (error) {
        await discard();
        throw error;
      }
    },
    close: () => discard().finally(() => box.close()),
  };
}
