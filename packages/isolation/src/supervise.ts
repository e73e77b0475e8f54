import type { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import type { LimitName, Limits } from "@coursewright/runtimes";
import { SandboxError } from "@coursewright/runtimes";
import type { JobEnd } from "./isolation.ts";
import { type Places, STARTED, unwrapJob } from "./job-wrapper.ts";

/** A wrapped job under way. */
export interface RunningJob {
  stdout: Readable;
  stderr: Readable;
  places: Places;
  /** Settles when both streams have ended. */
  ended: Promise<unknown>;
  /** Makes `ended` settle. */
  stop(): void;
  /** For a job with a /proc of its own. */
  watch?: { everyMs: number; exceeded(): Promise<LimitName | undefined> };
}

/** Collects a job's output and stops it at the first limit it passes. */
export async function supervise(job: RunningJob, limits: Limits, signal: AbortSignal): Promise<JobEnd> {
  const output = { stdout: "", stderr: "" };
  const finished = new AbortController();
  let bytes = 0;
  let started = false;
  let limit: LimitName | undefined;

  function stopAt(reached: LimitName | undefined): void {
    if (!reached || limit || finished.signal.aborted) return;
    limit = reached;
    job.stop();
  }

  async function keepWatch({ everyMs, exceeded }: NonNullable<RunningJob["watch"]>): Promise<void> {
    while (await sleep(everyMs, true, { signal: finished.signal }).catch(() => false)) {
      if (started) stopAt(await exceeded());
    }
  }

  for (const name of ["stdout", "stderr"] as const) {
    job[name].setEncoding("utf8").on("data", (text: string) => {
      bytes += Buffer.byteLength(text);
      if (bytes > limits.outputKb * 1024) return stopAt("output");
      output[name] += text;
      started ||= output.stderr.includes(STARTED);
    });
  }
  const timer = setTimeout(stopAt, limits.seconds * 1000, "time");
  if (job.watch) void keepWatch(job.watch);
  signal.addEventListener("abort", job.stop, { signal: finished.signal });
  if (signal.aborted) job.stop();
  try {
    await job.ended;
  } finally {
    clearTimeout(timer);
    finished.abort();
  }

  signal.throwIfAborted();
  if (!started && limit !== "output") {
    const [reason] = output.stderr.trim().slice(0, 300).split("\n");
    throw new SandboxError(`The sandbox did not start: ${reason || "it gave no reason"}.`);
  }
  if (limit) return { limit };
  const { exit, processesLeft } = unwrapJob(output.stdout, output.stderr, job.places);
  return job.watch && processesLeft > limits.processes ? { limit: "processes" } : exit;
}
