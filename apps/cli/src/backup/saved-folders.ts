import { execFile } from "node:child_process";
import { mkdir } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { UsageError } from "@coursewright/contracts";
import { askToStop } from "../client/local-server.ts";
import { inHome } from "../local/home.ts";
import { runningServer } from "../local/server-file.ts";
import { lockHome } from "../serve/lock-home.ts";
import { LEARN, warn } from "../terminal/print.ts";

/** A server that is stopping first finishes the calls that are paid for. */
const PATIENCE_MS = 180_000;

export const BACKUP_NAME = "coursewright-backup";
/** What `LEARN_HOME` holds only so as not to fetch it again. */
export const CACHES = ["packages", "tools"];

/** The folders of a backup, by their names in it. */
export function savedFolders(): { name: string; path: string }[] {
  return [
    { name: ".coursewright", path: inHome() },
    { name: "courses", path: join(homedir(), "courses") },
  ];
}

/** For a file's name. */
export function timeNow(): string {
  return new Date().toISOString().replace(/[:.]/g, "-");
}

/** Gives what it printed. */
export async function tar(...args: string[]): Promise<string> {
  try {
    return (await promisify(execFile)("tar", args, { maxBuffer: Number.POSITIVE_INFINITY })).stdout;
  } catch (error) {
    throw new Error((error as { stderr?: string }).stderr?.trim().split("\n")[0] || "tar could not be run.");
  }
}

/** Holds the lock on `LEARN_HOME`, so that no server can be writing the database. One that was killed holds none. */
export async function holdHome(): Promise<Disposable> {
  await mkdir(inHome(), { recursive: true, mode: 0o700 });
  const asked = new Set<string>();
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; ) {
    const unlock = await lockHome(300);
    if (unlock) return { [Symbol.dispose]: unlock };
    const server = await runningServer();
    if (!server || asked.has(server.instance)) continue;
    if (!server.background) throw new UsageError(`learn serve is running, at ${server.url}. Stop it first.`);
    warn(`Stopping the background process. If a build was under way, ${LEARN} resume goes on with it.`);
    asked.add(server.instance);
    askToStop(server);
  }
  throw new Error(`Another process is using ${inHome()}. Try again when it has ended.`);
}
