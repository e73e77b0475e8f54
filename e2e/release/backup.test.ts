import { execFile } from "node:child_process";
import { glob, readFile, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { TALLY } from "@coursewright/testkit";
import { CLI, isAlive, setUpLaptop, startScriptedProvider } from "@coursewright/testkit/laptop";
import { until } from "@coursewright/testkit/platform";
import { afterAll, expect, test } from "vitest";

const provider = await startScriptedProvider();
const { learn, home, env, serverPid, close } = await setUpLaptop({ ...provider.env, LEARN_SANDBOX: "off" });
afterAll(() => Promise.all([close(), provider.close()]));

const manual = await readFile(join(import.meta.dirname, "../../docs/upgrades.md"), "utf8");
const section = manual.split(/^## /m).find((each) => each.startsWith("Backup on a laptop"));
const [BACK_UP, RESTORE] = [...section.matchAll(/```sh\n([^`]*)```/g)].map(([, steps]) => steps);

/** As when pasted into a shell, which goes on after a step fails. */
const paste = (steps) =>
  promisify(execFile)("sh", ["-c", `learn() { "$0" "${CLI}" "$@"; }\n${steps}`, process.execPath], { cwd: home, env });
const found = (pattern) => Array.fromAsync(glob(pattern, { cwd: home }));
const read = (path) => readFile(join(home, path), "utf8");
const bill = async () => JSON.parse((await learn(["cost", "--json"])).stdout);
const write = (text) => writeFile(join(home, "courses/tally/notes.txt"), text);

await learn([TALLY.request, "--docs", "docs", "--lessons", "1", "--yes", "--wait"]);
const paid = await bill();

test("the manual's backup works after kill -9 and beside a running server, and keeps the one before", async () => {
  const pid = await serverPid();
  process.kill(pid, "SIGKILL");
  await until("the server is dead", () => !isAlive(pid));
  await write("after the kill");
  await paste(BACK_UP);
  const [first] = await found("coursewright-backup*");
  expect((await stat(join(home, first))).mode & 0o777).toBe(0o600);

  expect((await learn(["backup", "--restore", first])).code).toBe(0);
  expect(await bill()).toEqual(paid);
  await write("backed up");
  await paste(BACK_UP);
  expect(await found("coursewright-backup*")).toHaveLength(2);
  expect(await learn(["backup", first])).toMatchObject({ code: 2, stderr: expect.stringContaining("there already") });
});

test("the manual's restore, run twice, loses none of the work that was there", async () => {
  for (const work of ["first work", "second work"]) {
    await write(work);
    await paste(RESTORE);
    expect(await read("courses/tally/notes.txt")).toBe("backed up");
    expect(await bill()).toEqual(paid);
  }
  const kept = await Promise.all((await found("courses.before-restore-*/tally/notes.txt")).map(read));
  expect(kept).toEqual(expect.arrayContaining(["first work", "second work"]));
});

test("a backup that was cut short is refused, and nothing moves", async () => {
  const whole = await readFile(join(home, (await found("coursewright-backup*"))[0]));
  await writeFile(join(home, "cut.tgz"), whole.subarray(0, whole.length / 2));
  const before = await found("{.,}course*");

  expect(await learn(["backup", "--restore", "cut.tgz"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("nothing was"),
  });
  expect(await found("{.,}course*")).toEqual(before);
});
