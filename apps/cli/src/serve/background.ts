import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, oneLine, UsageError } from "@coursewright/contracts";
import { pendingJobs, untilSignal, wholeSetting } from "@coursewright/platform";
import { EXIT } from "../exit.ts";
import { inHome } from "../local/home.ts";
import { serverPath } from "../local/server-file.ts";
import { lockHome } from "./lock-home.ts";
import type { RunningStack } from "./run-stack.ts";

// The process that the CLI starts on demand. It leaves when it is idle, or when another has the lock.

const LOCK_PATIENCE_MS = 5000;

async function untilIdle({ platform, lastRequestAt }: RunningStack, idleMs: number): Promise<void> {
  let busyAt = Date.now();
  // With its file gone, as when LEARN_HOME is deleted, no command could find this process again.
  while (existsSync(serverPath()) && Date.now() - Math.max(busyAt, lastRequestAt()) < idleMs) {
    await sleep(500);
    if ((await pendingJobs(platform.db).catch(() => [])).length > 0) busyAt = Date.now();
  }
}

/** With the embedded database gone no work can be kept, and finishing it would make the home again. */
function leaveIfHomeIsDeleted({ platform }: RunningStack): void {
  if (platform.env.DATABASE_URL?.trim()) return;
  setInterval(() => existsSync(inHome("database")) || process.exit(EXIT.done), 100).unref();
}

try {
  const idleMs = (wholeSetting(process.env, "LEARN_IDLE_SECONDS", 86_400) ?? 60) * 1000;
  const unlock = await lockHome(LOCK_PATIENCE_MS);
  if (unlock) {
    const { runStack } = await import("./run-stack.ts");
    await runStack({ port: 0, background: true }, (stack) => {
      leaveIfHomeIsDeleted(stack);
      return Promise.race([untilSignal(), untilIdle(stack, idleMs)]);
    });
    unlock();
  }
  process.exit(EXIT.done);
} catch (error) {
  console.error(oneLine(messageOf(error)));
  process.exit(error instanceof UsageError ? EXIT.usage : EXIT.failed);
}
