import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { cp, mkdir, mkdtemp, readFile, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { setFlagsFromString } from "node:v8";
import { type Database, migrate, openPglite } from "@coursewright/platform";

const CACHE = fileURLToPath(new URL("../../../../node_modules/.cache/coursewright", import.meta.url));
/** It pins PGlite, whose files belong to one version. */
const PLATFORM_MANIFEST = new URL("../package.json", import.meta.resolve("@coursewright/platform"));

/** Opens a migrated PGlite in `folder`, which must not exist yet. */
export async function openTestDatabase(folder: string): Promise<Database> {
  // A test file ends before optimising PGlite's WebAssembly has paid for itself.
  setFlagsFromString("--no-wasm-tier-up --no-wasm-dynamic-tiering");
  await copyEmptyDatabase(folder);
  const db = await openPglite(folder);
  await migrate(db);
  return db;
}

/** Making a database takes five times as long as opening one, so an empty one is made once and copied. */
export async function copyEmptyDatabase(folder: string): Promise<void> {
  await cp(await emptyDatabase(), folder, { recursive: true });
}

/** The folder of the empty database. */
export async function emptyDatabase(): Promise<string> {
  const version = createHash("sha256").update(await readFile(PLATFORM_MANIFEST));
  const template = join(CACHE, `pglite-${version.digest("hex").slice(0, 12)}`);
  if (!existsSync(template)) {
    await mkdir(CACHE, { recursive: true });
    const draft = await mkdtemp(join(CACHE, "draft-"));
    await (await openPglite(join(draft, "db"))).close();
    await rename(join(draft, "db"), template).catch((error: unknown) => {
      // Another test file may have got there first.
      if (!existsSync(template)) throw error;
    });
    await rm(draft, { recursive: true });
  }
  return template;
}
