import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { CLI } from "@coursewright/testkit/laptop";

const IN_A_PTY = "import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))";
const WITH_COLUMNS = ["sh", "-c", 'stty cols "$0" rows 40 && exec "$@"'];

/** What a learner's terminal and the launcher set. */
export const TERMINAL_ENV: NodeJS.ProcessEnv = {
  TERM: "xterm-256color",
  NODE_COMPILE_CACHE: join(import.meta.dirname, "../node_modules/.cache/coursewright-compiled"),
};

interface Options {
  cwd: string;
  env: NodeJS.ProcessEnv;
  columns?: number;
  /** An installed `learn`, to run in place of the source. */
  installed?: string;
}

export interface Terminal {
  /** Waits for text after that which was last waited for, and returns all up to its end, without styles. */
  shows(wanted: string | RegExp): Promise<string>;
  press(keys: string): void;
  /** `screen` is all that was written, as the terminal got it. */
  ended: Promise<{ code: number | null; screen: string }>;
  close(): void;
}

/** Starts the CLI in a real terminal. */
export function openTerminal(args: string[], { columns = 80, installed, ...options }: Options): Terminal {
  const command = [...WITH_COLUMNS, String(columns), ...(installed ? [installed] : [process.execPath, CLI]), ...args];
  const child = spawn("python3", ["-c", IN_A_PTY, ...command], { ...options, stdio: ["pipe", "pipe", "inherit"] });
  let screen = "";
  let seen = 0;
  let hasEnded = false;
  child.stdin.on("error", () => {});
  child.stdout.setEncoding("utf8").on("data", (text: string) => {
    screen += text;
  });
  const ended = once(child, "close").then(() => {
    hasEnded = true;
    return { code: child.exitCode, screen };
  });
  async function shows(wanted: string | RegExp): Promise<string> {
    const pattern = typeof wanted === "string" ? new RegExp(RegExp.escape(wanted)) : wanted;
    for (;;) {
      const fresh = stripVTControlCharacters(screen).replaceAll("\r", "").slice(seen);
      const found = pattern.exec(fresh);
      if (found) {
        seen += found.index + found[0].length;
        return fresh.slice(0, found.index + found[0].length);
      }
      if (hasEnded) throw new Error(`The command ended without showing ${wanted}:\n${fresh}`);
      await Promise.race([once(child.stdout, "data"), ended]);
    }
  }
  return { shows, ended, press: (keys) => void child.stdin.write(keys), close: () => void child.kill() };
}

/** Runs the CLI in a real terminal. Each line is typed once its prompt has shown. */
export async function inTerminal(
  args: string[],
  typed: [prompt: string, line: string][],
  options: Options,
): Terminal["ended"] {
  const terminal = openTerminal(args, options);
  for (const [prompt, line] of typed) {
    await terminal.shows(prompt);
    terminal.press(`${line}\r`);
  }
  return terminal.ended;
}
