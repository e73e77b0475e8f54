import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Machine } from "../../scripts/testing/machine.ts";

const left = { "node_modules/left": { version: "1.0.0" } };
const nativeBuild = (os: string) => ({ version: "1.0.0", optional: true, os: [os], cpu: [process.arch] });

function installByHand(machine: Machine, packages: object): void {
  machine.write("my checkout/node_modules/left/index.js", "");
  machine.write("my checkout/node_modules/.package-lock.json", JSON.stringify({ packages }));
}

test("installs without scripts, and again when the lock file changes", async () => {
  const machine = new Machine();
  await machine.learn();
  expect(machine.calls("npm ci")).toEqual([expect.stringContaining("--ignore-scripts --include=dev")]);

  machine.lock({ "node_modules/left": { version: "2.0.0" } });
  await machine.learn();
  expect(machine.calls("npm ci")).toHaveLength(2);
});

test("keeps packages that someone installed, unless this platform's build of one is missing", async () => {
  const machine = new Machine();
  installByHand(machine, left);
  machine.lock({ ...left, "node_modules/native": nativeBuild("another-system") });
  expect(await machine.learn()).toMatchObject({ status: 0, stderr: "" });

  machine.lock({ ...left, "node_modules/native": nativeBuild(process.platform) });
  await machine.learn();
  expect(machine.calls("npm ci")).toHaveLength(1);
});

test("a failed install stops the command and names its log", async () => {
  const machine = new Machine();
  machine.write("offline", "");

  const { status, stdout, stderr } = await machine.learn();

  expect({ status, stdout }).toEqual({ status: 1, stdout: "" });
  expect(readFileSync(stderr.match(/The log is (.*)/)?.[1] ?? "", "utf8")).toContain("no route to the registry");
});
