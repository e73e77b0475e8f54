import { execFile } from "node:child_process";
import { chown, stat } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { createLog, migrate, openPostgres } from "@coursewright/platform";
import { until } from "@coursewright/testkit/platform";
import { startPostgres } from "@coursewright/testkit/postgres";
import { expect, onTestFinished, test } from "vitest";

const log = createLog({ LEARN_LOG_LEVEL: "silent" });

test("a managed Postgres works over verified TLS, for a user who only owns the database", async () => {
  const server = await startPostgres();
  onTestFinished(server.stop);
  function open(url: string) {
    const db = openPostgres(url, log);
    onTestFinished(db.close);
    return db;
  }
  const admin = open(server.url);
  const [{ folder = "" } = {}] = await admin.query<{ folder: string }>(
    "SELECT current_setting('data_directory') AS folder",
  );
  const make = "req -x509 -newkey rsa:2048 -nodes -keyout server.key -out server.crt -subj /CN=localhost";
  await promisify(execFile)("openssl", make.split(" "), { cwd: folder });
  const { uid, gid } = await stat(folder);
  for (const name of ["server.key", "server.crt"]) await chown(join(folder, name), uid, gid);
  await admin.query("CREATE ROLE tenant LOGIN PASSWORD 'p@ss/word'");
  await admin.query("CREATE DATABASE courses OWNER tenant");
  await admin.query("ALTER SYSTEM SET ssl = on");
  await admin.query("SELECT pg_reload_conf()");

  const url = `postgres://tenant:p%40ss%2Fword@localhost:${new URL(server.url).port}/courses?sslmode=verify-full`;
  const db = open(`${url}&sslrootcert=${join(folder, "server.crt")}`);
  const own = "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()";
  expect(await until("TLS is on", () => db.query(own).catch(() => undefined))).toEqual([{ ssl: true }]);
  await migrate(db);
  expect(await db.query("SELECT id FROM courses")).toEqual([]);
  await expect(open(url).query("SELECT 1")).rejects.toThrow(/self-signed certificate/);
});
