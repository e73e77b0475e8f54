import { availableParallelism, cpus, loadavg } from "node:os";

export function machine(): string {
  return `${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.version}, load ${loadavg()[0]?.toFixed(1)}`;
}
