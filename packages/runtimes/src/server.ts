import type { Limits } from "./limits.ts";
import type { Tool } from "./runtime.ts";

/**
 * A server that any runtime gets by naming its tool. Its scripts are POSIX shell. `$DATA` is its data folder, which
 * `warmUp` fills once and which is copied from there. `$RUN` takes sockets, and ports are raised by `$PORT_SHIFT`.
 */
export interface Server {
  /** The first is the one that a toolchain names. */
  tools: [Tool, ...Tool[]];
  /** What it takes on top of the runtime's limits. */
  needs: Pick<Limits, "memoryMb" | "processes" | "diskMb">;
  /** For the teacher's prompt: how any program reaches it. */
  guide: string;
  /** What the learner is told of it, in the outline and in the shell. */
  note?: string;
  /** Lines for every job and shell, after which its client needs no flag. */
  environment: string;
  warmUp: string;
  /** Ends once it answers. `serve COMMAND` leaves a program running, and `await COMMAND` tries until one succeeds. */
  start: string;
  /** What ends its programs in good order, without waiting for clients. */
  stopSignal: string;
  /** Makes a slow server clean while it runs. Without this it is stopped, given clean data and started. */
  reset?: string;
}
