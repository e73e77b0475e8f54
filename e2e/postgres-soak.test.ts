import { afterAll, expect, test } from "vitest";
import { startCluster } from "./soak/cluster.ts";
import { expectUnharmed, runSeed } from "./soak/run-seed.ts";

const closing = new AsyncDisposableStack();
afterAll(() => closing.disposeAsync());
const cluster = await startCluster(closing);
const undisturbed = await runSeed(cluster);

test.each([1, 2, 3])(
  "under the faults of seed %i, a course and its learner's work come out as undisturbed",
  async (seed) => {
    const faults = [];
    expectUnharmed(await runSeed(cluster, seed, (what) => faults.push(what)), undisturbed);
    expect([faults.length > 0, undisturbed.log.length]).toEqual([true, 5]);
  },
);
