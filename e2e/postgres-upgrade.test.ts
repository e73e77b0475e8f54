import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { createLog, migrate, openPostgres } from "@coursewright/platform";
import { FIXTURES } from "@coursewright/testkit/fixtures";
import { setUpLaptop, startScriptedProvider } from "@coursewright/testkit/laptop";
import { startPostgres } from "@coursewright/testkit/postgres";
import { afterAll, describe, expect, test } from "vitest";

const postgres = await startPostgres();
const provider = await startScriptedProvider();
const log = createLog({});
const fresh = openPostgres(postgres.url, log);
await migrate(fresh);
afterAll(() => Promise.all([fresh.close().finally(postgres.stop), provider.close()]));

const SCHEMA = `SELECT concat_ws(' ', table_name, column_name, data_type, is_nullable, column_default) AS part
  FROM information_schema.columns WHERE table_schema = 'public'
  UNION ALL SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'
  UNION ALL SELECT name FROM migrations ORDER BY 1`;

describe.for(FIXTURES)("what $name stored, on Postgres", async (fixture) => {
  const name = `from_${fixture.name.replace(/\W/g, "_")}`;
  const url = new URL(name, postgres.url).href;
  await fresh.query(`CREATE DATABASE ${name}`);
  const replicas = Array.from({ length: 7 }, () => openPostgres(url, log));
  const [db] = replicas;
  await fixture.restoreDatabase(db);
  const laptop = await setUpLaptop({ ...provider.env, DATABASE_URL: url });
  await fixture.restoreFiles(laptop.home);
  afterAll(() => Promise.all([laptop.close(), ...replicas.map((each) => each.close())]));

  test("replicas that start together bring it to the schema of a new database", async () => {
    await Promise.all(replicas.map((each) => each.query("SELECT 1")));
    await Promise.all(replicas.map(migrate));
    expect(await db.query(SCHEMA)).toEqual(await fresh.query(SCHEMA));
  });

  test("once a newer version has migrated it, the command refuses it and changes nothing", async () => {
    const rows = () => Promise.all(["migrations", "inbox", "tokens"].map((table) => db.query(`TABLE ${table}`)));
    await db.query("INSERT INTO migrations (name) VALUES ('9999-future.sql')");
    const before = await rows();

    expect(await laptop.learn(["resume"])).toMatchObject({
      code: 2,
      stderr: "learn: A newer Coursewright wrote this database (9999-future.sql). Update, then try again.\n",
    });
    expect(await rows()).toEqual(before);
    await db.query("DELETE FROM migrations WHERE name = '9999-future.sql'");
  });

  test("a paused lesson goes on through the sandbox, under the token that the database holds", async () => {
    const { id, paidSteps } = fixture.paused.at(-1);
    const token = (await readFile(join(laptop.learnHome, "token"), "utf8")).trim();
    const digest = "SELECT 1 FROM tokens WHERE sha256 = encode(sha256($1::bytea), 'hex')";
    expect(await db.query(digest, [token])).toHaveLength(1);
    provider.reset();

    const { stdout } = await laptop.learn(["resume", id, "--wait", "--json"]);
    expect(JSON.parse(stdout)).toMatchObject({ status: "ready", isolation: ["bubblewrap"] });
    expect(provider.steps().filter((step) => paidSteps.includes(step))).toEqual([]);
  });

  test("the ready course's folder passes an audit", async () => {
    const { code, stdout } = await laptop.learn(["audit", "courses/ready", "--json"]);
    expect({ code, ...JSON.parse(stdout) }, stdout).toMatchObject({ code: 0, ok: true });
  });
});
