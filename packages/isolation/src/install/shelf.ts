import type { Readable } from "node:stream";
import type { SourceFile } from "@coursewright/contracts";
import { type CarrySettings, INSTALL_SECONDS, InstallError } from "@coursewright/runtimes";
import type { Layers } from "../isolation.ts";

/** A script of this project's own, which runs outside the sandbox, with the network and the user's settings. */
export interface Task {
  script: string;
  files: SourceFile[];
  settings: CarrySettings;
  /** The prefix whose programs it runs. With none, it has `$MICROMAMBA` if it `usesConda`. */
  tools?: string | undefined;
  usesConda?: boolean;
  onOutput?(text: string): void;
}

export interface Done {
  status: number;
  stdout: string;
  /** The end of both its streams. */
  log: string;
}

/** A layer that is being made. */
export interface Draft {
  place: string;
  /** The path at which jobs will see it. */
  seenAt: string;
}

export interface Wanted {
  key: string;
  label: string;
  kind: keyof Layers;
}

export interface Kept {
  label: string;
  bytes: number;
}

/** Where installed things are kept: a folder of this machine, or Docker's volumes. */
export interface Shelf {
  /** Stands for whatever picks among a package's builds. */
  machine(): Promise<string>;
  /** Gives the layer's place, and has `fill` make it first if it is missing. One that exists is complete. */
  ensure(wanted: Wanted, fill: (draft: Draft) => Promise<void>): Promise<string>;
  /** The task starts in the draft, or else in a folder that is thrown away. */
  work(task: Task, draft?: Draft): Promise<Done>;
  /** Undefined if it cannot be known. */
  freeBytes(): Promise<number | undefined>;
  list(): Promise<Kept[]>;
  clear(): Promise<void>;
}

export const DOWNLOADS_LABEL = "Downloads";
const MAX_LOG_CHARS = 100_000;
const MAX_OUTPUT_CHARS = 20_000_000;

export function diskIsFull(detail = ""): InstallError {
  const message = `The disk that keeps the tools is full. ${detail}Free some space, as "learn doctor --free" does, and try again.`;
  return new InstallError(message, { permanent: false });
}

/** Waits for a task that is under way. `ended` gives no status once `stop` has been called. */
export async function finish(
  task: Task,
  running: { stdout: Readable; stderr: Readable; ended: Promise<number | undefined>; stop(): void },
): Promise<Done> {
  let [stdout, log] = ["", ""];
  running.stdout.setEncoding("utf8").on("data", (text: string) => {
    stdout = (stdout + text).slice(-MAX_OUTPUT_CHARS);
    task.onOutput?.(text);
  });
  for (const stream of [running.stdout, running.stderr.setEncoding("utf8")]) {
    stream.on("data", (text: string) => {
      log = (log + text).slice(-MAX_LOG_CHARS);
    });
  }
  const timer = setTimeout(running.stop, INSTALL_SECONDS * 1000);
  const status = await running.ended.finally(() => clearTimeout(timer));
  if (status === undefined) {
    const message = `An install was ended, or took over ${INSTALL_SECONDS / 60} minutes. Check your network and try again.`;
    throw new InstallError(message, { permanent: false });
  }
  if (status !== 0 && /No space left|ENOSPC|quota exceeded/i.test(log)) throw diskIsFull();
  return { status, stdout, log };
}
