import pg from "pg";
import { DiskFull } from "../disk.ts";
import type { Logger } from "../log.ts";
import { type Database, refuseNesting } from "./database.ts";

const DISK_FULL = "53100";

function named(error: unknown): unknown {
  const isFull = error instanceof pg.DatabaseError && error.code === DISK_FULL;
  return isFull ? new DiskFull("The database's disk is full. Builds go on once the operator has made room.") : error;
}

export function openPostgres(url: string, log: Logger): Database {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({
    connectionString: url,
    types,
    max: 6,
    connectionTimeoutMillis: 15_000,
    // A frozen worker must not keep a course locked.
    idle_in_transaction_session_timeout: 30_000,
  });
  // The pool hangs its whole client on the error, session secrets included, so only the message is logged.
  const lost = (error: Error): void => log.warn({ reason: error.message }, "lost a database connection");
  pool.on("error", lost);

  return refuseNesting({
    query: async (sql, params) =>
      (await pool.query(sql, params).catch((error: unknown) => Promise.reject(named(error)))).rows,
    async transaction(work) {
      const client = await pool.connect();
      client.on("error", lost);
      let broken = false;
      try {
        await client.query("BEGIN");
        const result = await work({
          query: async (sql, params) => (await client.query(sql, params)).rows,
          script: async (sql) => void (await client.query(sql)),
        });
        await client.query("COMMIT");
        return result;
      } catch (error) {
        broken = await client.query("ROLLBACK").then(
          () => false,
          () => true,
        );
        throw named(error);
      } finally {
        client.off("error", lost);
        client.release(broken);
      }
    },
    close: () => pool.end(),
  });
}
