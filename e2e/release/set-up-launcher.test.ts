import { symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { fakeUname } from "../../scripts/testing/fake-programs.ts";
import { Machine } from "../../scripts/testing/machine.ts";

test("runs the CLI in the caller's folder, and once set up starts nothing else", async () => {
  const machine = new Machine();
  const main = `${machine.checkout}/apps/cli/src/main.ts`;
  await machine.learn();
  machine.write("calls", "");

  const { stdout, stderr } = await machine.learn("two words", "*");

  const command = `'${machine.checkout}/learn'`;
  expect(stdout.split("\n")).toEqual(["v24.15.0", machine.path("home"), command, main, "two words", "*"]);
  expect(stderr).toBe("");
  expect(machine.calls("")).toEqual([`node ${main} two words *`]);
});

test("goes by the name learn only if that name leads to it", async () => {
  const machine = new Machine();
  machine.program("bin/learn", "exit 1");
  expect((await machine.learn()).stdout.split("\n")[2]).toBe(`'${machine.checkout}/learn'`);

  machine.remove("bin/learn");
  symlinkSync("../my checkout/learn", machine.path("home/link"));
  symlinkSync(machine.path("home/link"), machine.path("bin/learn"));
  expect((await machine.start("learn").ended).stdout.split("\n")[2]).toBe("learn");
});

test("with-tools.sh runs a package's program and passes on its exit code", async () => {
  const machine = new Machine();
  machine.env.npm_node_execpath = machine.env.NODE = "/old/node";
  machine.program("my checkout/node_modules/.bin/tool", 'echo "$1 $TURBO_TELEMETRY_DISABLED $NODE"; exit 7');

  expect(await machine.withTools("tool", "hello")).toMatchObject({
    status: 7,
    stdout: `hello 1 ${machine.checkout}/.tools/bin/node`,
  });
});

test("a native Windows shell gets one line", async () => {
  const machine = new Machine();
  machine.program("bin/uname", fakeUname("MINGW64_NT-10.0"));

  expect(await machine.learn()).toEqual({
    status: 1,
    stdout: "",
    stderr: expect.stringMatching(/^.*WSL.*compose.*\n$/),
  });
});
