import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { findProgram } from "../host/find-program.ts";
import { openSandbox } from "../open-sandbox.ts";

/** A stand-in for sandbox-exec, which drops its own arguments and runs `last` on the command. */
async function macWith(last) {
  const home = await mkdtemp(join(tmpdir(), "macos-"));
  onTestFinished(() => rm(home, { recursive: true }));
  const script = `#!/bin/sh\nCACHE=${home}/cache\necho >>${home}/runs\nwhile [ "$1" = -p ] || [ "$1" = -D ]; do shift 2; done\n${last}\n`;
  await writeFile(join(home, "sandbox-exec"), script, { mode: 0o755 });
  const sandbox = openSandbox({ isolation: "macos", cacheDir: join(home, "cache"), env: { PATH: home } });
  return { sandbox, runs: async () => (await readFile(join(home, "runs"))).length };
}
const bwrap = `${findProgram("bwrap", process.env)} --dev-bind / /`;

test.for([
  ['exec "$@"', "a job read a file outside its folder"],
  ["exit 65", "failed its trial"],
  [`case "$*" in *canary*) exec ${bwrap} --tmpfs $CACHE "$@";; esac; exit 1`, "failed its trial"],
])("a sandbox that does %s runs no exercise", async ([last, reason]) => {
  const { sandbox } = await macWith(last);
  await expect(sandbox.session({ runtime: "sql", packages: {} }, async () => {})).rejects.toThrow(reason);
});

test("one that hides the canary and passes an exercise is used, and is tried only once", async () => {
  const { sandbox, runs } = await macWith(`exec ${bwrap} --tmpfs $CACHE "$@"`);
  await sandbox.requireUsable();
  const trial = await runs();
  await sandbox.requireUsable();
  expect([trial > 1, await runs()]).toEqual([true, trial]);
});
