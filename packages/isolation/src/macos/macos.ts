import { createHash, randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readFile, realpath, writeFile } from "node:fs/promises";
import { release } from "node:os";
import { join } from "node:path";
import { messageOf } from "@coursewright/contracts";
import { DEFAULT_LIMITS, type Env, NOTHING_TO_INSTALL, SandboxError, shellWord } from "@coursewright/runtimes";
import { findProgram } from "../host/find-program.ts";
import { onHost } from "../host/on-host.ts";
import { withScratchFolder } from "../host/scratch-folder.ts";
import type { Isolation, IsolationOptions } from "../isolation.ts";
import { probeFault } from "../probe.ts";
import { startSession } from "../session.ts";
import { seatbeltArguments } from "./profile.ts";

export function macosProblem(env: Env): string | undefined {
  return findProgram("sandbox-exec", env) ? undefined : "sandbox-exec, which macOS has, is not on PATH.";
}

async function canaryFault(isolation: Isolation, cacheDir: string): Promise<string | undefined> {
  return withScratchFolder(join(await realpath(cacheDir), "canary-"), async ({ path }) => {
    const [canary, made, secret] = [join(path, "canary"), join(path, "made"), randomUUID()];
    await writeFile(canary, secret);
    const script = `cat ${shellWord(canary)}; echo >>${shellWord(canary)}; touch ${shellWord(made)}; echo ran`;
    const box = await isolation.open({}, DEFAULT_LIMITS);
    const [end] = await box.run([{ files: [], script }], new AbortController().signal);
    if (!end || "limit" in end || !end.stdout.endsWith("ran\n")) return "a job did not run";
    if (end.stdout.includes(secret)) return "a job read a file outside its folder";
    return existsSync(made) || (await readFile(canary, "utf8")) !== secret
      ? "a job wrote outside its folder"
      : undefined;
  });
}

async function exerciseFault(isolation: Isolation): Promise<string | undefined> {
  const { session, end } = startSession(NOTHING_TO_INSTALL, DEFAULT_LIMITS, () => isolation.open({}, DEFAULT_LIMITS));
  return probeFault(session, NOTHING_TO_INSTALL).finally(end);
}

/** The system's own sandbox. It is not used until it has proved itself on this release of the system. */
export function macos(options: IsolationOptions): Isolation {
  const { cacheDir, env } = options;
  const program = findProgram("sandbox-exec", env) ?? "/usr/bin/sandbox-exec";
  const isolation = onHost(options, (mounts, scratch) => [program, ...seatbeltArguments(mounts, scratch)]);
  return {
    ...isolation,
    async requireUsable() {
      const digest = createHash("sha256").update(JSON.stringify([program, release(), seatbeltArguments({}, "/")]));
      const proved = join(cacheDir, `macos-proved-${digest.digest("hex").slice(0, 16)}`);
      if (existsSync(proved)) return;
      await mkdir(cacheDir, { recursive: true });
      const fault = await canaryFault(isolation, cacheDir)
        .then((found) => found ?? exerciseFault(isolation))
        .catch(messageOf);
      if (fault) throw new SandboxError(`The macOS sandbox failed its trial, so it is not used: ${fault}. Use Docker.`);
      await writeFile(proved, "");
    },
  };
}
