import { existsSync } from "node:fs";
import { glob, mkdir, mkdtempDisposable, realpath, rename, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { messageOf, UsageError } from "@coursewright/contracts";
import { absolutePath } from "../build/local-docs.ts";
import { EXIT, type Exit } from "../exit.ts";
import type { JsonFlag } from "../program/flags.ts";
import { printJson, say, typedPath } from "../terminal/print.ts";
import { BACKUP_NAME, CACHES, holdHome, savedFolders, tar, timeNow } from "./saved-folders.ts";

async function newestBackup(): Promise<string> {
  const found = await Array.fromAsync(glob(`${BACKUP_NAME}*.tgz`, { cwd: homedir() }), async (name) => {
    const file = join(homedir(), name);
    return { file, at: (await stat(file)).mtimeMs };
  });
  const newest = found.sort((a, b) => b.at - a.at)[0];
  if (!newest) throw new UsageError(`There is no ~/${BACKUP_NAME}*.tgz. Name the backup's file.`);
  return newest.file;
}

/**
 * Nothing is moved until all of the backup is unpacked, and nothing is ever overwritten or deleted. So a run that is
 * repeated, or killed at any point, loses nothing.
 */
export async function restore(given: string | undefined, { json }: JsonFlag): Promise<Exit> {
  const file = given === undefined ? await newestBackup() : absolutePath(given);
  const refuse = (why: unknown): never => {
    throw new UsageError(`Cannot restore ${file}, so nothing was changed. ${messageOf(why)}`);
  };
  const entries = (await tar("-tzf", file).catch(refuse)).split("\n");
  const folders = savedFolders().filter(({ name }) => entries.some((entry) => entry.startsWith(`${name}/`)));
  if (folders.length === 0) refuse("It is no backup of Coursewright's.");

  await using drafts = new AsyncDisposableStack();
  const moves: { place: string; unpacked: string }[] = [];
  for (const { name, path } of folders) {
    const place = existsSync(path) ? await realpath(path) : path;
    await mkdir(dirname(place), { recursive: true });
    const draft = drafts.use(await mkdtempDisposable(`${place}.restoring-`));
    const unpacked = join(draft.path, name);
    await mkdir(unpacked, { mode: 0o700 });
    await tar("-xzf", file, "-C", draft.path, name).catch(refuse);
    moves.push({ place, unpacked });
  }

  using _lock = await holdHome();
  const time = timeNow();
  const setAside: string[] = [];
  for (const { place, unpacked } of moves) {
    const aside = `${place}.before-restore-${time}`;
    if (existsSync(place)) {
      await rename(place, aside);
      setAside.push(aside);
    }
    await rename(unpacked, place);
    for (const cache of unpacked.endsWith(".coursewright") ? CACHES : []) {
      if (existsSync(join(aside, cache)) && !existsSync(join(place, cache)))
        await rename(join(aside, cache), join(place, cache));
    }
  }
  if (json) printJson({ file, setAside });
  else {
    say(`Restored ${typedPath(file)}.`);
    for (const folder of setAside) say(`What was there before is kept in ${typedPath(folder)}.`);
  }
  return EXIT.done;
}
