import { existsSync } from "node:fs";
import { realpath } from "node:fs/promises";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import type { SourceFile, Toolchain } from "@coursewright/contracts";
import { describeLimit, serversOf } from "@coursewright/runtimes";
import type { Installer } from "../install/installer.ts";
import { cleanCommand } from "../job-wrapper.ts";
import { type Command, type Resident, startResident } from "../resident/resident.ts";
import { startServers, stopServers } from "../servers/scripts.ts";
import { answered, LISTEN, resized, SHELL_TOOLS, shellScript } from "./shell-script.ts";
import { lockShell, preparedMark, prepareState, type Setting } from "./state.ts";

export interface TerminalSize {
  rows: number;
  columns: number;
}

export interface ShellOptions {
  toolchain: Toolchain;
  /** The exercise's starter. If it is done by hand, this prepares the state. */
  files: SourceFile[];
  /** From `stateFolder`. */
  state: string;
  /** For an exercise that is written in files: their folder, in which the shell starts. */
  exercise?: string | undefined;
  size: TerminalSize;
  /** What `learn WORDS` shows in the shell, and its exit code. Anything in the sandbox can ask, so they are not trusted. */
  answer(words: string): Promise<{ text: string; code: number }>;
}

export interface Shell {
  /** What the terminal shows. It must be read, or the shell waits. */
  output: Readable;
  write(keys: Buffer): void;
  resize(size: TerminalSize): void;
  close(): void;
  /** Once the servers have stopped. It gives a reason if the shell was ended for the learner. */
  ended: Promise<string | undefined>;
}

const LOOK_EVERY_MS = 400;
const MAX_ASKED_CHARS = 10_000;

/** Answers each `learn` that is typed in the shell, one at a time. */
async function serveLearn(
  start: (script: string) => Command,
  terminal: Command,
  answer: ShellOptions["answer"],
): Promise<void> {
  const { stdout } = start(LISTEN);
  let unanswered = 0;
  stdout.on("data", ({ length }: Buffer) => {
    unanswered += length;
    if (unanswered > MAX_ASKED_CHARS) stdout.destroy();
  });
  for await (const line of createInterface(stdout)) {
    const [, pid, word = ""] = /^(\d{1,9}) (.{0,200})/.exec(line) ?? [];
    if (!pid || terminal.stdout.writableEnded) continue;
    const { text, code } = await answer(word);
    unanswered = 0;
    if (!terminal.stdout.writableEnded) terminal.stdout.write(text.replaceAll("\n", "\r\n"));
    start(answered(pid, code)).stdout.resume();
  }
}

/** Resolves when the shell should end, with the reason if there is one to give. */
async function watch(
  resident: Resident,
  { limits }: Setting,
  state: string,
  signal: AbortSignal,
): Promise<string | undefined> {
  while (await sleep(LOOK_EVERY_MS, true, { signal }).catch(() => false)) {
    if (!existsSync(preparedMark(state))) return "The exercise was started over.";
    const limit = await resident.watch?.exceeded();
    if (limit) return describeLimit(limit, limits);
  }
  return undefined;
}

export async function openShell(setting: Setting, install: Installer, options: ShellOptions): Promise<Shell> {
  const { isolation, layers, toolchain, limits } = setting;
  const [servers, never, closing] = [serversOf(toolchain), new AbortController().signal, new AbortController()];
  const shell = await install.prefixOf(SHELL_TOOLS, "shell");
  await using opening = new AsyncDisposableStack();
  opening.defer(await lockShell(options.state));
  const state = { path: await prepareState(setting, options.files, options.state), writable: true };
  const exercise = options.exercise && (await realpath(options.exercise));
  const box = opening.adopt(await isolation.open({ ...layers, shell, state, exercise }, limits), (each) =>
    each.close(),
  );
  const resident = opening.adopt(await startResident(box, toolchain, limits), (each) => each.stop());
  await resident.control(startServers(servers), never);

  const places = resident.placesOf("0");
  function start(script: string): Command {
    const command = resident.start(cleanCommand(script, places));
    command.stderr.resume();
    return command;
  }
  const terminal = start(`exec 2>&1\n${shellScript(toolchain, places, options.size)}`);
  void serveLearn(start, terminal, options.answer).catch(() => {});
  void terminal.ended.then(() => closing.abort());

  const open = opening.move();
  async function end(reason: string | undefined): Promise<string | undefined> {
    // Whoever was reading may have gone.
    terminal.stdout.resume();
    await resident.control(stopServers(servers), never).catch(() => {});
    await open.disposeAsync();
    return reason;
  }
  return {
    output: terminal.stdout,
    write: (keys) => terminal.write(keys),
    resize: (size) => void start(resized(size)).stdout.resume(),
    close: () => closing.abort(),
    ended: watch(resident, setting, options.state, closing.signal).then(end),
  };
}
