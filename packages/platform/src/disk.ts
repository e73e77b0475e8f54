import { statfsSync } from "node:fs";

/** The embedded database may need a new log file of 16 MB at any write, and dies if it cannot have one. */
const LEAST_BYTES = 20_000_000;
/** Below this nothing more is bought, so that the replies under way and the pause can still be stored. */
const LOW_BYTES = 35_000_000;

export const DISK_IS_FULL = "The disk that holds LEARN_HOME is full. Free 100 MB or more, and learn resume goes on.";

export class DiskFull extends Error {
  override readonly name = "DiskFull";

  constructor(message = DISK_IS_FULL) {
    super(message);
  }
}

export function roomIn(folder: string): "enough" | "low" | "none" {
  try {
    const { bavail, bsize, blocks } = statfsSync(folder);
    // Some network file systems give no size at all.
    const free = blocks === 0 ? Infinity : bavail * bsize;
    return free < LEAST_BYTES ? "none" : free < LOW_BYTES ? "low" : "enough";
  } catch {
    // Whatever uses the folder next says what is wrong with it.
    return "enough";
  }
}

export function requireRoom(folder: string): void {
  if (roomIn(folder) === "none") throw new DiskFull();
}
