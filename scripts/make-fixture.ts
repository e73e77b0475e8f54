// Keeps what this version stores in fixtures/NAME, for every later version to open. See docs/upgrades.md.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { appendFile, cp, mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { userInfo } from "node:os";
import { dirname, join } from "node:path";
import { openCourse, readTree, unpackCourse } from "@coursewright/course";
import { openPglite } from "@coursewright/platform";
import { TALLY } from "@coursewright/testkit";
import { setUpLaptop, startScriptedProvider } from "@coursewright/testkit/laptop";
import { startPostgres } from "@coursewright/testkit/postgres";

const MIGRATIONS = join(import.meta.dirname, "../packages/platform/migrations");
const TOKEN = "cw_a-token-for-the-fixture";

const name = process.argv[2] ?? "";
const fixture = join(import.meta.dirname, "../fixtures", name);
if (!/^\w[\w.-]*$/.test(name) || existsSync(fixture)) {
  console.error("Name a fixture that does not exist yet, such as 0.2.0. One that exists is never made again.");
  process.exit(2);
}

await using closing = new AsyncDisposableStack();
const postgres = closing.adopt(await startPostgres(), (each) => each.stop());
const provider = closing.adopt(await startScriptedProvider(), (each) => each.close());
const { GEMINI_API_KEY, ...endpoint } = provider.env;
const laptop = closing.adopt(await setUpLaptop({ ...endpoint, DATABASE_URL: postgres.url }), (each) => each.close());

async function learn(args: string[], exitCode = 0): Promise<Record<string, unknown>> {
  const { code, stdout, stderr } = await laptop.learn([...args, "--json"]);
  if (code !== exitCode) throw new Error(`learn ${args.join(" ")} ended with ${code}: ${stdout}${stderr}`);
  return JSON.parse(stdout);
}

async function get(path: string): Promise<Response> {
  const { url } = JSON.parse(await readFile(join(laptop.learnHome, "server.json"), "utf8"));
  return fetch(`${url}/v1${path}`, { headers: { authorization: `Bearer ${TOKEN}` } });
}

/** Leaves out this machine's paths and its user's name. */
async function keep(path: string, content: string): Promise<void> {
  const user = new RegExp(`("learner": ?)${RegExp.escape(JSON.stringify(userInfo().username))}`, "g");
  await mkdir(dirname(join(fixture, path)), { recursive: true });
  await writeFile(join(fixture, path), content.replaceAll(laptop.home, "{{HOME}}").replace(user, '$1"learner"'));
}

/** The first lesson gets done. The second gets a hint, an edit and a failed check. */
async function study(root: string): Promise<void> {
  const [first = "", second = ""] = (await openCourse(root)).lessons.map(({ folder }) => folder);
  await cp(join(first, ".answers/solution"), join(first, "exercise"), { recursive: true });
  await learn(["check", "1"]);
  await learn(["check", "1", "--answer", "7"]);
  const key: { answer: number | string }[] = JSON.parse(await readFile(join(first, ".answers/quiz.json"), "utf8"));
  await learn([
    "quiz",
    "--answers",
    key.map(({ answer }) => (typeof answer === "string" ? answer : "abcd"[answer])).join(),
  ]);
  await learn(["hint"]);
  await appendFile(join(second, "exercise/counter.ts"), "// My own note: try Math.min.\n");
  await learn(["check"], 1);
}

/** Without the lines that only psql, or only one version of Postgres, can read. */
function dump(): string {
  const sql = execFileSync("pg_dump", ["--column-inserts", "--no-owner", "--no-privileges", postgres.url]);
  return `${sql}`.replace(/^(--.*|\\(un)?restrict .*|SET .*|SELECT pg_catalog\.set_config.*|)\n/gm, "");
}

async function embeddedFormat(): Promise<unknown> {
  const db = closing.adopt(await openPglite(join(laptop.learnHome, "database")), (each) => each.close());
  const [format] = await db.query(
    `SELECT current_setting('server_version_num')::int / 10000 AS major, pg_control_version, catalog_version_no
     FROM pg_control_system()`,
  );
  return format;
}

await writeFile(join(laptop.learnHome, "token"), `${TOKEN}\n`);
await writeFile(join(laptop.learnHome, "settings.json"), `${JSON.stringify({ GEMINI_API_KEY }, null, 2)}\n`);
const build = [TALLY.request, "--docs", "docs", "--lessons", "2", "--yes", "--wait"];
const ready = await learn([...build, "--out", "courses/ready"]);
await study(join(laptop.home, "courses/ready"));

async function pauseAt(refused: RegExp, folder: string): Promise<unknown> {
  provider.reset();
  provider.fault = ({ step }) => (refused.test(step) ? "bad-key" : undefined);
  const { id, calls } = await learn([...build, "--fresh", "--out", folder], 3);
  return { id, folder, calls, paidSteps: provider.steps().filter((step) => !refused.test(step)) };
}
const paused = [
  // The parked job has paid for some of its calls, which are in the journal alone.
  await pauseAt(/^research\/.*\/area-2\//, "courses/paused-in-research"),
  await pauseAt(/^lesson\/u1-l2\/.*\/solver$/, "courses/paused-in-lessons"),
];

const sha256 = (text: string): string => createHash("sha256").update(text).digest("hex");
const migrations = (await readTree(MIGRATIONS)).map(({ path, content }) => [path, sha256(content)]);
const archive = await unpackCourse(await (await get(`/courses/${ready.id}/archive`)).bytes());
const expected = {
  migrations: Object.fromEntries(migrations),
  embedded: await embeddedFormat(),
  ready: {
    id: ready.id,
    files: [...archive.keys()].sort(),
    cost: await (await get(`/courses/${ready.id}/cost`)).json(),
    progress: await (await get(`/courses/${ready.id}/progress`)).json(),
  },
  paused,
};
await keep("expected.json", `${JSON.stringify(expected, null, 2)}\n`);
await keep("database.sql", dump());

const kept = /^(courses\/|\.coursewright\/(builds\/|settings\.json$|token$))/;
for (const entry of await readdir(laptop.home, { recursive: true, withFileTypes: true })) {
  const path = join(entry.parentPath, entry.name).slice(laptop.home.length + 1);
  if (entry.isFile() && kept.test(path)) await keep(`home/${path}`, await readFile(join(laptop.home, path), "utf8"));
}
console.log(`Wrote fixtures/${name}.`);
