import { type ChildProcessWithoutNullStreams, execFile, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdir } from "node:fs/promises";
import { promisify } from "node:util";
import type { Env } from "@coursewright/runtimes";

export interface ScratchFolder {
  path: string;
  /** Starts the folder's one command, in a process group of its own. */
  start(command: string[], env: Env): { child: ChildProcessWithoutNullStreams; kill(): void };
}

// Standard input closes when the caller is done or dead, so this cleans up after kill -9 too.
const JANITOR = `
if read -r group; then read -r _; kill -s KILL -- "-$group"; fi
rm -rf "$1" || { sleep 1; chmod -R u+rwX "$1"; rm -rf "$1"; }
`;

/** Also where a job has closed a folder to its owner. It follows no link. */
export async function removeTree(path: string): Promise<void> {
  await promisify(execFile)("/bin/sh", [
    "-c",
    'rm -rf "$0" 2>/dev/null || { chmod -R u+rwX "$0"; rm -rf "$0"; }',
    path,
  ]);
}

function killGroup(pid: number | undefined): void {
  try {
    if (pid) process.kill(-pid, "SIGKILL");
  } catch {
    // The group has already ended.
  }
}

/** Lends a new folder whose path starts with `prefix`. Neither it nor its command outlives the caller. */
export async function withScratchFolder<T>(prefix: string, use: (folder: ScratchFolder) => Promise<T>): Promise<T> {
  const path = prefix + randomUUID();
  const janitor = spawn("/bin/sh", ["-c", JANITOR, "janitor", path], {
    detached: true,
    env: { PATH: `/usr/bin:/bin:${process.env.PATH}` },
    stdio: ["pipe", "ignore", "ignore"],
  });
  await once(janitor, "spawn");
  const cleaned = once(janitor, "exit");
  janitor.stdin.on("error", () => {});
  try {
    await mkdir(path, { mode: 0o700 });
    return await use({
      path,
      start([program = "", ...args], env) {
        const child = spawn(program, args, { cwd: path, env, detached: true });
        if (child.pid) janitor.stdin.write(`${child.pid}\n`);
        child.stdin.on("error", () => {});
        child.on("exit", () => killGroup(child.pid));
        const kill = (): void => {
          killGroup(child.pid);
          // A process that left the group may still hold the pipes.
          child.stdout.destroy();
          child.stderr.destroy();
        };
        return { child, kill };
      },
    });
  } finally {
    janitor.stdin.end();
    await cleaned;
  }
}
