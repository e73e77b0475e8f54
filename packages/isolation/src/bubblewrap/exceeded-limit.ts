import { readdirSync, readFileSync } from "node:fs";
import type { LimitName, Limits } from "@coursewright/runtimes";

function orIfGone<T>(fallback: T, read: () => T): T {
  try {
    return read();
  } catch {
    return fallback;
  }
}

function field(status: string, name: string): number {
  return Number(new RegExp(`^${name}:\\s*(\\d+)`, "m").exec(status)?.[1] ?? 0);
}

/**
 * Adds up every process in the sandbox whose first process is `pid`, through the sandbox's own /proc.
 * A memory rlimit would not do: it counts address space, which Node reserves freely, and one process at a time.
 */
export function exceededLimit(pid: number, limits: Limits): LimitName | undefined {
  const proc = `/proc/${pid}/root/proc`;
  let tasks = 0;
  let memoryKb = 0;
  for (const entry of orIfGone([], () => readdirSync(proc))) {
    if (!/^\d+$/.test(entry)) continue;
    const status = orIfGone("", () => readFileSync(`${proc}/${entry}/status`, "latin1"));
    tasks += field(status, "Threads");
    memoryKb += field(status, "RssAnon") + field(status, "RssShmem") + field(status, "VmSwap");
  }
  if (tasks > limits.processes) return "processes";
  return memoryKb > limits.memoryMb * 1024 ? "memory" : undefined;
}
