import { existsSync } from "node:fs";
import { readFile, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { UsageError } from "@coursewright/contracts";
import { type Database, refuseNesting } from "./database.ts";

/** The Postgres inside the pinned PGlite. It cannot read the files of another. */
const POSTGRES_MAJOR = 19;

async function refuseNewerMajor(folder: string): Promise<void> {
  const major = Number(await readFile(join(folder, "PG_VERSION"), "utf8").catch(() => POSTGRES_MAJOR));
  if (major > POSTGRES_MAJOR) {
    throw new UsageError(`A newer Coursewright wrote ${folder} (Postgres ${major}). Update, then try again.`);
  }
}

/** The caller must hold a lock on the folder: a second process could open it too, and rows would be lost. */
export async function openPglite(folder: string): Promise<Database> {
  await refuseNewerMajor(folder);
  const { PGlite } = await import("@electric-sql/pglite");
  if (!existsSync(folder)) {
    // A first start that is killed must not leave half a database behind.
    const fresh = `${folder}.new`;
    await rm(fresh, { recursive: true, force: true });
    await (await PGlite.create(fresh)).close();
    await rename(fresh, folder);
  }
  const pglite = await PGlite.create(folder);

  let queue: Promise<unknown> = Promise.resolve();
  /** PGlite's own queue never yields to the event loop, which starves timers and sockets. */
  function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = queue.then(() => setImmediate()).then(work);
    queue = result.catch(() => {});
    return result;
  }

  return refuseNesting({
    query: <Row>(sql: string, params?: unknown[]) => inTurn(async () => (await pglite.query<Row>(sql, params)).rows),
    transaction: (work) =>
      inTurn(() =>
        pglite.transaction((tx) =>
          work({
            query: async <Row>(sql: string, params?: unknown[]) => (await tx.query<Row>(sql, params)).rows,
            script: async (sql) => void (await tx.exec(sql)),
          }),
        ),
      ),
    close: () => inTurn(() => pglite.close()),
  });
}
