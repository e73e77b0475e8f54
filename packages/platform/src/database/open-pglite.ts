import { existsSync } from "node:fs";
import { readFile, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { UsageError } from "@coursewright/contracts";
import { DiskFull, requireRoom, roomIn } from "../disk.ts";
import { type Database, refuseNesting } from "./database.ts";

/** The Postgres inside the pinned PGlite. It cannot read the files of another. */
const POSTGRES_MAJOR = 19;

async function refuseNewerMajor(folder: string): Promise<void> {
  const major = Number(await readFile(join(folder, "PG_VERSION"), "utf8").catch(() => POSTGRES_MAJOR));
  if (major > POSTGRES_MAJOR) {
    throw new UsageError(`A newer Coursewright wrote ${folder} (Postgres ${major}). Update, then try again.`);
  }
}

/**
 * The caller must hold a lock on the folder: a second process could open it too, and rows would be lost.
 *
 * While the disk is full every statement throws `DiskFull`. Once there is room, `afterFullDisk` has the database first.
 */
export async function openPglite(folder: string, afterFullDisk?: (db: Database) => Promise<void>): Promise<Database> {
  await refuseNewerMajor(folder);
  requireRoom(dirname(folder));
  const { PGlite } = await import("@electric-sql/pglite");
  if (!existsSync(folder)) {
    // A first start that is killed must not leave half a database behind.
    const fresh = `${folder}.new`;
    await rm(fresh, { recursive: true, force: true });
    await (await PGlite.create(fresh)).close();
    await rename(fresh, folder);
  }
  let pglite = await PGlite.create(folder);
  let wasFull = false;
  /** A write that met the full disk may have ended Postgres, which then recovers as from a crash. */
  let mayBeDead = false;

  function requireRoomNow(): void {
    if (roomIn(folder) !== "none") return;
    wasFull = true;
    throw new DiskFull();
  }

  const direct: Database = {
    query: async <Row>(sql: string, params?: unknown[]) => (await pglite.query<Row>(sql, params)).rows,
    transaction: (work) =>
      pglite.transaction((tx) =>
        work({
          async query<Row>(sql: string, params?: unknown[]) {
            requireRoomNow();
            return (await tx.query<Row>(sql, params)).rows;
          },
          script: async (sql) => void (await tx.exec(sql)),
        }),
      ),
    // Closing writes a checkpoint. Without one the next start takes a little longer, and loses nothing.
    close: async () => (mayBeDead || roomIn(folder) === "none" ? undefined : pglite.close()),
  };

  async function withRoom<Result>(work: () => Promise<Result>): Promise<Result> {
    requireRoomNow();
    try {
      if (mayBeDead) pglite = await PGlite.create(folder);
      mayBeDead = false;
      if (wasFull) await afterFullDisk?.(direct);
      wasFull = false;
      return await work();
    } catch (error) {
      mayBeDead ||= !(error instanceof DiskFull) && roomIn(folder) === "none";
      requireRoomNow();
      throw error;
    }
  }

  let queue: Promise<unknown> = Promise.resolve();
  /** PGlite's own queue never yields to the event loop, which starves timers and sockets. */
  function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = queue.then(() => setImmediate()).then(work);
    queue = result.catch(() => {});
    return result;
  }

  return refuseNesting({
    query: <Row>(sql: string, params?: unknown[]) => inTurn(() => withRoom(() => direct.query<Row>(sql, params))),
    transaction: (work) => inTurn(() => withRoom(() => direct.transaction(work))),
    close: () => inTurn(direct.close),
  });
}
