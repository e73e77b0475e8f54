import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, realpath, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type SourceFile, type Toolchain, UsageError } from "@coursewright/contracts";
import { isByHand, type Limits, runtimeFor, SandboxError, serversOf, suppliesFile } from "@coursewright/runtimes";
import { removeTree } from "../host/scratch-folder.ts";
import type { Isolation, Layers } from "../isolation.ts";
import { lockFile } from "../lock-file.ts";
import { preludeOf } from "../prelude.ts";
import { startResident } from "../resident/resident.ts";
import { startServers, stopServers } from "../servers/scripts.ts";

/** A toolchain, installed. */
export interface Setting {
  isolation: Isolation;
  layers: Layers;
  toolchain: Toolchain;
  limits: Limits;
}

/** How long a shell that is closing gets to stop its servers. */
const CLOSING_MS = 8000;

/**
 * Where a learner's state is kept, for the exercise that has these files. A model's script made it, so it lies outside the course
 * folder, where an editor or a prompt would obey the settings of a repository in it.
 */
export function stateFolder(home: string, courseId: string, lessonId: string, files: SourceFile[]): string {
  const content = JSON.stringify(files.map((file) => [file.path, file.content.replaceAll("\r\n", "\n")]).sort());
  const short = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 12);
  return join(home, "states", short(courseId), `${lessonId}-${short(content)}`);
}

/** Only a state that has this beside it is whole. */
export function preparedMark(folder: string): string {
  return join(folder, "prepared");
}

export async function lockShell(folder: string): Promise<() => void> {
  await mkdir(folder, { recursive: true });
  const unlock = await lockFile(join(folder, "shell.lock"), CLOSING_MS);
  if (unlock) return unlock;
  throw new UsageError(
    "This lesson's shell is open elsewhere. Close that one, or type tmux in it for a second prompt.",
  );
}

async function inTurn<Result>(folder: string, work: () => Promise<Result>): Promise<Result> {
  await mkdir(folder, { recursive: true });
  const unlock = await lockFile(join(folder, "state.lock"), Number.POSITIVE_INFINITY);
  return work().finally(unlock);
}

async function runSetUp(
  { isolation, layers, toolchain, limits }: Setting,
  files: SourceFile[],
  path: string,
): Promise<void> {
  // As when the exercise was verified. In a repository, a file that names the tools would be an untracked one.
  const own = files.filter(({ path }) => !suppliesFile(toolchain, path));
  const job = isByHand(toolchain, files) && runtimeFor(toolchain.runtime).byHand?.prepare(own);
  if (!job) return;
  const [servers, { signal }] = [serversOf(toolchain), new AbortController()];
  const box = await isolation.open({ ...layers, state: { path, writable: true } }, limits);
  const resident = await startResident(box, toolchain, limits);
  try {
    await resident.control(startServers(servers), signal);
    const end = await resident.run({ ...job, script: `${preludeOf(toolchain)}\n${job.script}` }, "0", signal);
    if ("limit" in end) throw new SandboxError(`Preparing the exercise reached the ${end.limit} limit. Try again.`);
    if (end.status !== 0)
      throw new SandboxError(`The exercise could not be prepared: ${end.stdout.replace(/^.setup/, "").trim()}`);
    await resident.control(stopServers(servers), signal);
  } finally {
    await resident.stop();
    await box.close();
  }
}

/** Gives the state's path. It is made in place, since what is in it may hold that path. */
export function prepareState(setting: Setting, files: SourceFile[], folder: string): Promise<string> {
  return inTurn(folder, async () => {
    const path = join(await realpath(folder), "now");
    if (existsSync(preparedMark(folder))) return path;
    await setAside(folder);
    for (const name of ["0", "servers", "exercise"]) await mkdir(join(path, name), { recursive: true });
    await runSetUp(setting, files, path).catch(async (error: unknown) => {
      await removeTree(path);
      throw error;
    });
    await writeFile(preparedMark(folder), "");
    return path;
  });
}

async function setAside(folder: string): Promise<string | null> {
  const [now, before] = [join(folder, "now"), join(folder, `before-${new Date().toISOString().replace(/[:.]/g, "-")}`)];
  if (!existsSync(now)) return null;
  await rename(now, before);
  return before;
}

/** The next shell or check prepares the state again. An open shell closes. Returns where the old state is kept, if any. */
export async function clearState(folder: string): Promise<string | null> {
  if (!existsSync(folder)) return null;
  return inTurn(folder, async () => {
    await rm(preparedMark(folder), { force: true });
    // The shell sees the mark go. Its state is moved once it has stopped its servers, or has had its time.
    (await lockFile(join(folder, "shell.lock"), CLOSING_MS))?.();
    return setAside(folder);
  });
}
