// Builds and takes a small course for each seed, while that seed's faults land: npm run soak -- --seeds N [--from SEED]
import { messageOf } from "@coursewright/contracts";
import { Command } from "commander";
import { whole } from "../../apps/cli/src/program/flags.ts";
import { startCluster } from "./cluster.ts";
import { expectUnharmed, runSeed } from "./run-seed.ts";

const { seeds, from } = new Command("npm run soak --")
  .option("--seeds <n>", "how many", whole(1, 100_000), 3)
  .option("--from <seed>", "the first", whole(1, 1_000_000), 1)
  .parse()
  .opts<{ seeds: number; from: number }>();

await using closing = new AsyncDisposableStack();
const cluster = await startCluster(closing);
const undisturbed = await runSeed(cluster);
let failed = 0;
for (let seed = from; seed < from + seeds; seed++) {
  const faults: string[] = [];
  cluster.warnings.length = 0;
  try {
    expectUnharmed(await runSeed(cluster, seed, (what) => void faults.push(what)), undisturbed);
    console.log(`Seed ${seed} passed: ${faults.join("; ")}`);
  } catch (error) {
    failed++;
    console.log(
      `Seed ${seed} FAILED: ${faults.join("; ")}\n${messageOf(error)}\nAgain, alone: npm run soak -- --seeds 1 --from ${seed}`,
    );
    console.error(cluster.warnings.join("\n"));
  }
}
console.log(`${seeds - failed} of ${seeds} seeds passed.`);
process.exitCode = failed > 0 ? 1 : 0;
