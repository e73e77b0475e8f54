import { dirname } from "node:path/posix";
import { PassThrough } from "node:stream";
import { finished } from "node:stream/promises";
import type { Toolchain } from "@coursewright/contracts";
import { type Job, type Limits, SandboxError } from "@coursewright/runtimes";
import { z } from "zod";
import type { Box, JobEnd, Residing } from "../isolation.ts";
import { type Places, wrapJob } from "../job-wrapper.ts";
import { preludeOf } from "../prelude.ts";
import { supervise } from "../supervise.ts";
import { tarOf } from "../tar-of.ts";
import { AGENT } from "./agent.ts";

/** A server may take this long to start on a busy machine. */
const CONTROL_SECONDS = 180;
/** Far above any line of the agent's own. */
const MAX_LINE_CHARS = 1_000_000;

const Message = z.object({
  id: z.int(),
  stdout: z.string().optional(),
  stderr: z.string().optional(),
  ended: z.boolean().optional(),
});

export interface Command {
  stdout: PassThrough;
  stderr: PassThrough;
  write(input: Buffer, isLast?: boolean): void;
  /** Settles once both streams have been read to their end. */
  ended: Promise<unknown>;
}

/** One sandbox that lasts, for servers and shells. What runs in it shares its files, its processes and its loopback. */
export interface Resident extends Pick<Residing, "watch" | "places" | "ended"> {
  placesOf(folder: string): Places;
  start(command: string[], stay?: boolean): Command;
  /** A job that reaches a limit ends the whole resident. */
  run(job: Job, folder: string, signal: AbortSignal): Promise<JobEnd>;
  /** Runs a script of our own, after the toolchain's prelude. What it starts stays. Throws if it fails. */
  control(script: string, signal: AbortSignal): Promise<void>;
  stop(): Promise<void>;
}

export async function startResident(box: Box, toolchain: Toolchain, limits: Limits): Promise<Resident> {
  const agent = await box.reside(AGENT);
  const commands = new Map<number, Pick<Command, "stdout" | "stderr">>();
  const ready = Promise.withResolvers<boolean>();
  const send = (message: object): unknown => agent.stdin.write(`${JSON.stringify(message)}\n`);
  let [partial, complaint, count, isOver] = ["", "", 0, false];

  function end(id: number): void {
    const { stdout, stderr } = commands.get(id) ?? {};
    commands.delete(id);
    for (const stream of [stdout, stderr]) stream?.end();
  }

  function take(line: string): void {
    const message = Message.parse(JSON.parse(line));
    ready.resolve(true);
    for (const name of ["stdout", "stderr"] as const) {
      const [stream, bytes] = [commands.get(message.id)?.[name], message[name]];
      if (!stream || !bytes || stream.write(Buffer.from(bytes, "base64")) || agent.stdout.isPaused()) continue;
      agent.stdout.pause();
      const resume = (): unknown => stream.off("drain", resume).off("close", resume) && agent.stdout.resume();
      stream.on("drain", resume).on("close", resume);
    }
    if (message.ended) end(message.id);
  }

  agent.stdin.on("error", () => {});
  agent.stderr.setEncoding("utf8").on("data", (text: string) => {
    complaint = (complaint + text).slice(0, 300);
  });
  agent.stdout.setEncoding("utf8").on("data", (text: string) => {
    const lines = (partial + text).split("\n");
    partial = lines.pop() ?? "";
    try {
      if (partial.length > MAX_LINE_CHARS) throw new RangeError();
      lines.forEach(take);
    } catch {
      // Something else in the sandbox has written here.
      partial = "";
      agent.stop();
    }
  });
  const ended = agent.ended
    .catch(() => {})
    .then(() => {
      isOver = true;
      ready.resolve(false);
      [...commands.keys()].forEach(end);
    });
  if (!(await ready.promise))
    throw new SandboxError(`The sandbox did not start: ${complaint.trim() || "it gave no reason"}.`);

  function start(command: string[], stay = false): Command {
    const [id, stdout, stderr] = [++count, new PassThrough(), new PassThrough()];
    commands.set(id, { stdout, stderr });
    if (isOver) end(id);
    else send({ id, command, stay });
    const write: Command["write"] = (input, isLast) => void send({ id, input: input.toString("base64"), isLast });
    return { stdout, stderr, write, ended: Promise.allSettled([finished(stdout), finished(stderr)]) };
  }

  function stop(): Promise<void> {
    agent.stdout.resume();
    agent.stop();
    return ended;
  }

  const { work, tmp } = agent.places;
  const placesOf = (folder: string): Places => ({
    ...agent.places,
    work: `${dirname(work)}/${folder}`,
    tmp: `${tmp}/jobs`,
  });

  async function run(job: Job, folder: string, signal: AbortSignal, stay = false): Promise<JobEnd> {
    const places = placesOf(folder);
    const command = start(wrapJob(job.script, places), stay);
    command.write(await tarOf(job.files), true);
    const running = { ...command, places, stop, ...(agent.watch && { watch: agent.watch }) };
    return supervise(running, stay ? { ...limits, seconds: CONTROL_SECONDS } : limits, signal);
  }

  return {
    ...{ places: agent.places, ended, placesOf, start, run, stop },
    ...(agent.watch && { watch: agent.watch }),
    async control(script, signal) {
      const whole = `exec 2>&1; mkdir -p "$TMPDIR"\n${preludeOf(toolchain)}\n${script}`;
      const result = await run(
        { files: [], script: `${whole}\nrm -rf "$TMPDIR"; mkdir "$TMPDIR"` },
        "control",
        signal,
        true,
      );
      if ("limit" in result) throw new SandboxError(`A server reached the ${result.limit} limit while it started.`);
      if (result.status !== 0) throw new SandboxError(`A server did not start:\n${result.stdout.trim().slice(-1000)}`);
    },
  };
}
