import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { emptyDatabase } from "./open-test-database.ts";

/** Vitest's global set-up: makes the empty database before the workers race to, and the folder for `borrowDatabase`. */
export async function setup(): Promise<() => Promise<void>> {
  setFlagsFromString("--liftoff-only");
  await emptyDatabase();
  const folder = await mkdtemp(join(tmpdir(), "coursewright-databases-"));
  process.env.LEARN_TEST_DATABASES = folder;
  return () => rm(folder, { recursive: true, force: true });
}
