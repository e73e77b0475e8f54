import type { ChildProcess } from "node:child_process";
import { readFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { UsageError } from "@coursewright/contracts";
import { requireRoom } from "@coursewright/platform/disk";
import { EXIT } from "../exit.ts";
import { inHome, makeHome } from "../local/home.ts";
import { runningServer, type ServerFile } from "../local/server-file.ts";
import { spawnDetached } from "../local/spawn-detached.ts";

const BACKGROUND = new URL("../serve/background.ts", import.meta.url);
/** A server that is stopping first finishes the calls that are paid for. */
const PATIENCE_MS = 180_000;

/** Returns the local server, starting one if need be. Of several that start at once, one gets the lock and the rest leave. */
export async function ensureServer(replacing?: string): Promise<ServerFile> {
  await makeHome();
  let child: ChildProcess | undefined;
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(100)) {
    const server = await runningServer();
    if (server && server.instance !== replacing) return server;
    requireRoom(inHome());
    if (child && (child.exitCode || child.signalCode)) throw await whyItFailed(child);
    if (!child || child.exitCode === 0) child = spawnDetached(BACKGROUND, [], "server.log");
  }
  throw new Error(`The services did not start in ${PATIENCE_MS / 1000} s. See ${inHome("server.log")}.`);
}

async function whyItFailed({ exitCode }: ChildProcess): Promise<Error> {
  const lines = (await readFile(inHome("server.log"), "utf8")).trim().split("\n");
  const last = lines.findLast((line) => !line.startsWith("{"))?.slice(0, 500);
  return exitCode === EXIT.usage
    ? new UsageError(last)
    : new Error(`The services could not start: ${last} See ${inHome("server.log")}.`);
}

/** Asks a background server to finish what is paid for and leave. Its jobs stay in the database. */
export function askToStop({ pid }: ServerFile): void {
  // On a full disk it holds replies that it cannot store yet.
  requireRoom(inHome());
  try {
    process.kill(pid, "SIGTERM");
  } catch {
    // It has just left by itself.
  }
}
