import { mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import type { Database } from "@coursewright/platform";
import { openTestDatabase } from "./open-test-database.ts";

const idle: Database[] = [];

/**
 * An empty, migrated PGlite. Opening one takes longer than most files' tests, so where the run has a folder that it
 * removes at its end, closing one only empties it for the next file. Otherwise it lies in `ownFolder`.
 */
export async function borrowDatabase(ownFolder: string): Promise<Database> {
  const runFolder = process.env.LEARN_TEST_DATABASES;
  if (!runFolder) return openTestDatabase(join(ownFolder, "db"));
  const db = idle.pop() ?? (await openTestDatabase(join(await mkdtemp(join(runFolder, "db-")), "db")));
  return {
    ...db,
    async close() {
      const tables = await db.query<{ name: string }>(
        "SELECT tablename AS name FROM pg_tables WHERE schemaname = 'public' AND tablename <> 'migrations'",
      );
      await db.query(`TRUNCATE ${tables.map(({ name }) => name).join()} RESTART IDENTITY`);
      idle.push(db);
    },
  };
}
