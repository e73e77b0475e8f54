import { existsSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { messageOf, UsageError } from "@coursewright/contracts";
import { learnHome } from "@coursewright/contracts/home";
import { readJson } from "@coursewright/course/folder";
import { z } from "zod";

/** The format of the home's files. A later format says so in `format.json`; the first has no such file. */
const HOME_FORMAT = 1;

let mayMake = true;

export function inHome(...parts: string[]): string {
  return join(learnHome(process.env), ...parts);
}

export async function refuseNewerHome(): Promise<void> {
  const path = inHome("format.json");
  if (existsSync(path) && (await readJson(path, z.object({ formatVersion: z.int() }))).formatVersion > HOME_FORMAT) {
    throw new UsageError(`A newer Coursewright wrote ${inHome()}. Update, or set LEARN_HOME to another folder.`);
  }
}

export class HomeDeleted extends Error {
  constructor() {
    super(`${inHome()} was deleted, so this stops here.`);
  }
}

/** For a process that runs unseen: a home that its owner deletes must stay deleted. */
export function neverMakeHome(): void {
  mayMake = false;
}

/** It holds a token and maybe a key, so only its owner may enter. */
export async function makeHome(): Promise<void> {
  await refuseNewerHome();
  if (!mayMake && !existsSync(inHome())) throw new HomeDeleted();
  await mkdir(inHome(), { recursive: true, mode: 0o700 }).catch((error: unknown) => {
    throw new UsageError(
      `Cannot make ${inHome()}. Set LEARN_HOME to a folder that you can write to. (${messageOf(error)})`,
    );
  });
}
