export interface Limits {
  /** Wall-clock time of one run. */
  seconds: number;
  memoryMb: number;
  /** Processes and threads together. A run is stopped above this, and the kernel refuses more than twice as many. */
  processes: number;
  outputKb: number;
  /** The size of each writable folder. */
  diskMb: number;
}

export const DEFAULT_LIMITS: Limits = { seconds: 20, memoryMb: 768, processes: 128, outputKb: 1024, diskMb: 64 };

/** For a compiler, or a program as large as a cloud provider. */
export const ROOMY_LIMITS: Partial<Limits> = { seconds: 120, memoryMb: 2048, processes: 256, diskMb: 512 };

export const MAX_FILES = 100;
export const MAX_INPUT_CHARS = 2_000_000;
export const MAX_PACKAGES = 50;
export const MAX_TOOLS = 20;
export const MAX_DOWNLOAD_MB = 2000;
export const INSTALL_SECONDS = 3600;

export type LimitName = "time" | "memory" | "processes" | "output";

export const WHILE_OVERLOADED = "The machine was overloaded, so the code may be right. Try again when it is less busy.";

/** Past this many runnable processes a core, sound code can run out of time. */
const OVERLOADED = 4;

export function describeLimit(limit: LimitName, limits: Limits, loadPerCore = 0): string {
  const advice = loadPerCore > OVERLOADED ? WHILE_OVERLOADED : "Look for an endless loop or something left open.";
  return {
    time: `Stopped at the time limit of ${limits.seconds} s. ${advice}`,
    memory: `Stopped at the memory limit of ${limits.memoryMb} MB.`,
    processes: `Stopped at the limit of ${limits.processes} processes and threads.`,
    output: `Stopped at the output limit of ${limits.outputKb} KB.`,
  }[limit];
}
