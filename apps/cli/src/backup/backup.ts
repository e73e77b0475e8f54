import { existsSync } from "node:fs";
import { mkdtempDisposable, open, readdir, rename, symlink } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { messageOf, UsageError } from "@coursewright/contracts";
import { requireWritable } from "../build/course-folder.ts";
import { absolutePath } from "../build/local-docs.ts";
import { EXIT, type Exit } from "../exit.ts";
import { loadBuilds } from "../local/builds.ts";
import { inHome } from "../local/home.ts";
import { currentEnv } from "../local/settings.ts";
import type { JsonFlag } from "../program/flags.ts";
import { printJson, say, typedPath } from "../terminal/print.ts";
import { BACKUP_NAME, CACHES, holdHome, savedFolders, tar, timeNow } from "./saved-folders.ts";

const OF_A_PROCESS = ["lock", "server.json", "bus"];

/** The file appears only once it is whole, and never in place of another. */
export async function backup(given: string | undefined, { json }: JsonFlag): Promise<Exit> {
  const file = given === undefined ? join(homedir(), `${BACKUP_NAME}-${timeNow()}.tgz`) : absolutePath(given);
  if (existsSync(file)) throw new UsageError(`${file} is there already. Name a new file.`);
  if (!existsSync(dirname(file))) throw new UsageError(`There is no folder ${dirname(file)}.`);
  await requireWritable(dirname(file));
  using _lock = await holdHome();

  const folders = savedFolders().filter(({ path }) => existsSync(path));
  const leftOut = [...CACHES, ...OF_A_PROCESS].map((name) => inHome(name));
  const entries: string[] = [];
  for (const { name, path } of folders) {
    for (const entry of await readdir(path)) if (!leftOut.includes(join(path, entry))) entries.push(`${name}/${entry}`);
  }
  if (entries.length === 0) throw new UsageError(`There is nothing to back up in ${inHome()} or ~/courses.`);

  // Through these links, each folder gets its name in the backup, wherever it lies.
  await using draft = await mkdtempDisposable(`${file}.partial-`);
  for (const { name, path } of folders) await symlink(path, join(draft.path, name));
  const packed = join(draft.path, "backup.tgz");
  await using handle = await open(packed, "wx", 0o600);
  await tar("-czf", packed, "--exclude=.coursewright/lab/moto-*", "-C", draft.path, ...entries).catch(
    (error: unknown) => {
      throw new Error(`No backup was made. ${messageOf(error)}`);
    },
  );
  await handle.sync();
  await rename(packed, file);

  const isSaved = (folder: string): boolean => folders.some(({ path }) => `${folder}/`.startsWith(`${path}/`));
  const elsewhere = (await loadBuilds()).flatMap(({ out }) => (out && existsSync(out) && !isSaved(out) ? out : []));
  const notSaved = [...new Set(elsewhere), ...((await currentEnv()).DATABASE_URL?.trim() ? ["DATABASE_URL"] : [])];
  if (json) printJson({ file, notSaved });
  else {
    say(`Saved in ${typedPath(file)}. It holds your token and any saved key, so keep it private.`);
    for (const place of notSaved) say(`Not in it, so back it up as well: ${typedPath(place)}`);
  }
  return EXIT.done;
}
