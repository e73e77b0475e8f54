import { mkdir, mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { UsageError } from "@coursewright/contracts";
import { openTestDatabase } from "@coursewright/testkit/platform";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { migrate } from "./migrate.ts";
import { openPglite } from "./open-pglite.ts";

const folder = await mkdtemp(join(tmpdir(), "coursewright-database-"));
const db = await openTestDatabase(join(folder, "db"));
afterAll(async () => {
  await db.close();
  await rm(folder, { recursive: true });
});

test("migrating again changes nothing", async () => {
  const before = await db.query("SELECT * FROM migrations ORDER BY name");
  await migrate(db);
  expect(before).toContainEqual(expect.objectContaining({ name: "0001-courses.sql" }));
  expect(await db.query("SELECT * FROM migrations ORDER BY name")).toEqual(before);
});

test("a database that a newer version wrote is refused", async () => {
  await db.query("INSERT INTO migrations (name) VALUES ('9999-future.sql')");
  onTestFinished(async () => void (await db.query("DELETE FROM migrations WHERE name = '9999-future.sql'")));
  await expect(migrate(db)).rejects.toEqual(
    new UsageError("A newer Coursewright wrote this database (9999-future.sql). Update, then try again."),
  );
});

test("the files of a newer Postgres are refused, and left as they are", async () => {
  const major = Number(await readFile(join(folder, "db/PG_VERSION"), "utf8"));
  const newer = join(folder, "newer");
  await mkdir(newer);
  await writeFile(join(newer, "PG_VERSION"), `${major + 1}\n`);

  await expect(openPglite(newer)).rejects.toEqual(
    new UsageError(`A newer Coursewright wrote ${newer} (Postgres ${major + 1}). Update, then try again.`),
  );
  expect(await readdir(newer)).toEqual(["PG_VERSION"]);
});

test("using the database inside a transaction throws and rolls back, where PGlite would hang", async () => {
  const nested = db.transaction(async (tx) => {
    await tx.query("INSERT INTO tokens (name, sha256) VALUES ('a', 'b')");
    await db.query("SELECT 1");
  });
  await expect(nested).rejects.toThrow("use the transaction");
  expect(await db.query("SELECT count(*) FROM tokens")).toEqual([{ count: 0 }]);
});

test("queued queries let the event loop turn between them", async () => {
  let turned = false;
  const first = db.query("SELECT 1").then(() => void setImmediate(() => (turned = true)));
  const rest = Promise.all([db.query("SELECT 2"), db.query("SELECT 3")]).then(() => turned);
  expect(await Promise.all([first, rest])).toEqual([undefined, true]);
});
