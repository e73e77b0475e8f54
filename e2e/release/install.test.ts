import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { cp, readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { openCourse } from "@coursewright/course";
import { pdfOf, saying } from "@coursewright/testkit";
import { setUpLaptop } from "@coursewright/testkit/laptop";
import { until } from "@coursewright/testkit/platform";
import { afterAll, expect, test } from "vitest";
import { installCommand } from "../install-command.ts";

// The package from `npm pack`. In terminal-demo.test.ts, the demo runs on the one from a git URL.

const laptop = await setUpLaptop();
afterAll(() => laptop.close());
const command = await installCommand(laptop, "npm pack");
const root = join(laptop.home, "demo");
const installedFiles = () => readdir(join(laptop.home, "my programs"), { recursive: true });
const asInstalled = await installedFiles();

function start(...args: string[]) {
  const child = spawn(command, args, { cwd: laptop.home, env: laptop.env, stdio: ["ignore", "pipe", "pipe"] });
  const ended = Promise.all([text(child.stdout), text(child.stderr), once(child, "exit")]);
  return { child, ran: ended.then(([stdout, stderr, [code]]) => ({ code, stdout, stderr })) };
}
const learn = (...args: string[]) => start(...args).ran;

test("the demo is interrupted, and the background server and the follower finish it", {
  timeout: 1_800_000,
}, async () => {
  const { child, ran } = start("demo", "--out", root);
  await until("the folder is begun", () => child.exitCode !== null || existsSync(join(root, "course.json")));
  child.kill("SIGINT");
  expect(await ran).toMatchObject({ code: 130 });

  const isWritten = async () => (await openCourse(root)).lessons.every(({ state }) => state !== "pending");
  await expect.poll(isWritten, { timeout: 1_500_000, interval: 500 }).toBe(true);
  expect(await learn("demo", "--out", root)).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/cd ~\/demo\n {2}learn next\n$/),
  });
  expect(new Set((await openCourse(root)).lessons.map(({ exercise }) => exercise))).toEqual(new Set(["verified"]));
});

test("check fails on the starter and passes on the solution", async () => {
  const [{ folder }] = (await openCourse(root)).lessons;
  expect(await learn("check")).toMatchObject({ code: 1, stdout: expect.stringContaining("Not yet") });
  await cp(join(folder, ".answers/solution"), join(folder, "exercise"), { recursive: true });
  expect(await learn("check", "1")).toMatchObject({ code: 0, stdout: expect.stringContaining("Passed") });
});

test("open serves the same browser app as a checkout does", async () => {
  const { webAssets } = await import("@coursewright/web");
  const { url } = JSON.parse((await learn("open", "--json")).stdout);

  expect(await (await fetch(url)).text()).toContain("assets/main.js");
  for (const [name, { type, bytes }] of await webAssets()) {
    const response = await fetch(new URL(`assets/${name}`, url));
    expect([name, response.headers.get("content-type"), bytes.equals(await response.bytes())]).toEqual([
      name,
      type,
      true,
    ]);
  }
});

test("a PDF is read, in its worker", async () => {
  await writeFile(join(laptop.home, "kettle.pdf"), pdfOf([saying("Fill the kettle.")]));
  expect(await learn("read", "kettle.pdf")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Fill the kettle."),
  });
});

test("its tools went into LEARN_HOME, and nothing into the installed folder", async () => {
  expect(await readdir(join(laptop.learnHome, "tools/bin"))).toEqual(expect.arrayContaining(["node", "nats-server"]));
  expect(await installedFiles()).toEqual(asInstalled);
});
