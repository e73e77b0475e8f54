import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, rm, statfs, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { TALLY } from "@coursewright/testkit";
import { CLI, setUpLaptop, startScriptedProvider } from "@coursewright/testkit/laptop";
import { afterAll, expect, onTestFinished, test } from "vitest";

const provider = await startScriptedProvider();
const { home, env, close } = await setUpLaptop({ ...provider.env, LEARN_SANDBOX: "off" }, { bare: true });
afterAll(() => Promise.all([close(), provider.close()]));

/** A shell whose `LEARN_HOME` is a small disk of its own. All that it starts ends with it. */
async function onSmallDisk() {
  const disk = join(home, "disk");
  await mkdir(disk, { recursive: true });
  const flags = ["--dev-bind", "/", "/", "--size", "150000000", "--tmpfs", disk, "--unshare-pid", "--proc", "/proc"];
  const shell = spawn("bwrap", [...flags, "--die-with-parent", "--info-fd", "3", "sh"], {
    cwd: home,
    env: { ...env, LEARN_HOME: join(disk, "home") },
    stdio: ["pipe", "pipe", "inherit", "pipe"],
  });
  onTestFinished(() => shell.kill("SIGKILL"));
  const pid = /\d+/.exec((await once(shell.stdio[3], "data")).toString())[0];
  const lines = createInterface(shell.stdout)[Symbol.asyncIterator]();
  async function learn(words) {
    shell.stdin.write(`"${process.execPath}" "${CLI}" ${words} </dev/null 2>&1; echo "exit $?"\n`);
    let said = "";
    while (!/^exit \d+$/m.test(said)) said += `${(await lines.next()).value}\n`;
    return said;
  }
  const filler = `/proc/${pid}/root${disk}/filler`;
  async function fill(leftBytes) {
    await writeFile(filler, "");
    const { bavail, bsize } = await statfs(filler);
    await writeFile(filler, Buffer.alloc(bavail * bsize - leftBytes));
  }
  return { learn, fill, free: () => rm(filler) };
}

test.for([
  ["is full", 0],
  ["is nearly full", 30_000_000],
])("a disk that %s pauses the build with that reason, and resume buys no answered call again", async ([name, left]) => {
  const { learn, fill, free } = await onSmallDisk();
  provider.reset();
  let filled;
  provider.script = {
    "lesson/.*/steps": (sound) => {
      filled ??= fill(left);
      return filled.then(() => sound);
    },
  };

  const paused = await learn(`"${TALLY.request}" --docs docs --lessons 3 --yes --wait --out "${name}"`);
  expect(paused).toMatch(/disk that holds LEARN_HOME is full.*^exit 3$/ms);
  expect(provider.steps(/^lesson/).filter((step) => !/steps$/.test(step))).toEqual([]);

  await free();
  expect(await learn("resume --wait")).toMatch(/3 lessons.*^exit 0$/ms);
  expect(provider.steps()).toEqual([...new Set(provider.steps())]);
});
