import type { Writable } from "node:stream";
import type { Env, Exit, Job, LimitName, Limits } from "@coursewright/runtimes";
import type { Shelf } from "./install/shelf.ts";
import type { RunningJob } from "./supervise.ts";

export interface IsolationOptions {
  cacheDir: string;
  env: Env;
}

export type JobEnd = Exit | { limit: LimitName };

/** What is installed, each by its place on the shelf. Jobs can only read these. */
export interface Layers {
  tools?: string | undefined;
  packages?: string | undefined;
  warm?: string | undefined;
  /** The prefix with a shell and an editor. */
  shell?: string | undefined;
}

/** All that a box holds of this machine. */
export interface Mounts extends Layers {
  /** For the warm-up itself, which writes `warm`. */
  isWarming?: boolean;
  /** A learner's state. If `writable`, it is the root of the jobs' folders. */
  state?: { path: string; writable: boolean };
  /** A learner's own files, which can be written. */
  exercise?: string | undefined;
}

/** A command that runs until its standard input closes. */
export interface Residing extends RunningJob {
  stdin: Writable;
}

/** Where the runs of one session take place. */
export interface Box {
  /** Runs the jobs side by side, each in a clean folder of its own. One call at a time. */
  run(jobs: Job[], signal: AbortSignal): Promise<JobEnd[]>;
  /** Starts Node on a program, in a sandbox of its own. All that it starts ends with it. */
  reside(program: string): Promise<Residing>;
  close(): Promise<void>;
}

export interface Isolation {
  shelf: Shelf;
  /** Throws if it cannot be used here, which is better known before anything is installed. */
  requireUsable(): Promise<void>;
  open(mounts: Mounts, limits: Limits): Promise<Box>;
}

/** Like `Promise.all`, but nothing is still running when it rejects. */
export async function allEnded<T>(running: Promise<T>[]): Promise<T[]> {
  await Promise.allSettled(running);
  return Promise.all(running);
}
