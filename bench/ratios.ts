import { availableParallelism, cpus, loadavg, totalmem } from "node:os";
import { untilSignal } from "@coursewright/platform";

export interface Ratio {
  name: string;
  ratio: number;
  target: { atLeast: number } | { atMost: number };
}

/** Prints a table, or with `--json` one object, and makes the exit code 1 if a target is missed. */
export function reportRatios(benchmark: string, ratios: Ratio[], figures: Record<string, number | string>): void {
  const judged = ratios.map(({ name, ratio, target }) => ({
    name,
    ratio: Number(ratio.toFixed(3)),
    target,
    met: "atLeast" in target ? ratio >= target.atLeast : ratio <= target.atMost,
  }));
  const hardware = {
    cpu: cpus()[0]?.model ?? "unknown",
    cores: availableParallelism(),
    memoryGiB: Math.round(totalmem() / 2 ** 30),
    node: process.version,
    load: Number(loadavg()[0]?.toFixed(1)),
  };
  const ok = judged.every(({ met }) => met);
  process.exitCode = ok ? 0 : 1;
  if (process.argv.includes("--json")) {
    console.log(JSON.stringify({ benchmark, ok, ratios: judged, figures, hardware }));
    return;
  }
  const lines = [
    ...Object.entries(figures).map(([name, value]) => [name, String(value)]),
    ...judged.map(({ name, ratio, target, met }) => {
      const bound = "atLeast" in target ? `at least ${target.atLeast}` : `at most ${target.atMost}`;
      return [name, `${ratio.toFixed(2)} (${bound})${met ? "" : " MISSED"}`];
    }),
  ];
  const width = Math.max(...lines.map(([name = ""]) => name.length));
  for (const [name = "", value] of lines) console.log(`${name.padEnd(width)}  ${value}`);
  const { cores, cpu, memoryGiB, node, load } = hardware;
  console.log(`${cores} cores of ${cpu}, ${memoryGiB} GiB, Node ${node}, load average ${load}`);
}

/** Ends with one line and exit code 2 if the benchmark cannot be run. */
export async function runBenchmark(measure: (closing: AsyncDisposableStack) => Promise<void>): Promise<void> {
  try {
    await using closing = new AsyncDisposableStack();
    // What it started would outlive a signal.
    await Promise.race([
      measure(closing),
      untilSignal().then((signal) => Promise.reject(new Error(`Ended by ${signal}.`))),
    ]);
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
    process.exit(2);
  }
}
