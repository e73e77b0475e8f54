import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { FaultName } from "@coursewright/testkit/providers";
import { type Cluster, LEASE_MS } from "./cluster.ts";

/** A model call or a move of the learner's is a moment. An undisturbed course has this many. */
const MOMENTS = 22;
const PROVIDER_FAULTS: FaultName[] = [
  "rate-limit",
  "server-error",
  "unavailable",
  "dropped",
  "empty",
  "cut-off",
  "prose",
  "no-usage",
];

export interface Fault {
  moment: number;
  what: string;
  land(): Promise<unknown>;
}

/** Two to four faults, the same for the same seed. `failing` gets the faults that the provider is to answer with. */
export function scheduleOf(seed: number, cluster: Cluster, failing: FaultName[]): Fault[] {
  const bytes = createHash("sha512").update(String(seed)).digest().values();
  const below = (limit: number): number => (bytes.next().value ?? 0) % limit;
  return Array.from({ length: 2 + below(3) }, (): Fault => {
    const [moment, afterMs, index, fault] = [
      below(MOMENTS),
      below(40),
      below(cluster.replicas.length),
      PROVIDER_FAULTS[below(PROVIDER_FAULTS.length)],
    ];
    const replica = cluster.replicas[index];
    const who = `${replica?.name} ${(index % 2) + 1}`;
    const kinds: [string, () => unknown][] = [
      [`kill ${who}`, () => replica?.restart()],
      [`kill ${who}`, () => replica?.restart()],
      [
        `freeze ${who}`,
        () =>
          replica?.running.child.kill("SIGSTOP") &&
          sleep(LEASE_MS * 1.5).then(() => replica.running.child.kill("SIGCONT")),
      ],
      ["restart the bus", cluster.restartBus],
      ["wipe the bus", cluster.wipeBus],
      ["restart the database", cluster.restartDatabase],
      [`provider: ${fault}`, () => fault && failing.push(fault)],
    ];
    const [what = "", land] = kinds[below(kinds.length)] ?? [];
    return { moment, what, land: () => sleep(afterMs).then(land) };
  });
}
