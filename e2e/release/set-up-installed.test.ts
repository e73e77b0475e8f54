import { existsSync, readdirSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { fakeAptGet, fakeDpkg, fakeNode, printsVersion } from "../../scripts/testing/fake-programs.ts";
import { Machine } from "../../scripts/testing/machine.ts";

const MAIN = "my checkout/dist/node_modules/@coursewright/cli/src/main.js";

/** The machine's folder becomes what npm installs. */
function withPackage(): Machine {
  const machine = new Machine();
  machine.remove("my checkout/package-lock.json");
  machine.write(MAIN, 'console.log("ran");');
  return machine;
}

test("the installed command fetches its tools into a private LEARN_HOME, and installs no packages", async () => {
  const machine = withPackage();
  const installed = readdirSync(machine.checkout);
  machine.remove("bin/nats-server");
  machine.remove("bin/bwrap");
  machine.program("bin/apt-get", fakeAptGet);
  machine.program("bin/dpkg", fakeDpkg);
  machine.program("apt-package/usr/sbin/nats-server", printsVersion("nats-server: v2.9.10"));
  machine.program("apt-package/usr/bin/bwrap", printsVersion("bubblewrap 0.8.0"));
  machine.env.LEARN_HOME = "my state";

  expect(await machine.learn("demo")).toMatchObject({ status: 0, stdout: "ran" });
  for (const tool of ["bin/nats-server", "fallback/bwrap"]) {
    expect(existsSync(machine.path(`home/my state/tools/${tool}`)), tool).toBe(true);
  }
  expect(statSync(machine.path("home/my state")).mode & 0o777).toBe(0o700);
  expect(machine.calls("npm ci")).toEqual([]);
  expect(readdirSync(machine.checkout)).toEqual(installed);
});

test("with an old Node and no way to a newer one, it says so", async () => {
  const machine = withPackage();
  machine.program("bin/node", fakeNode("20.20.2"));

  expect(await machine.learn("demo")).toEqual({
    status: 1,
    stdout: "",
    stderr: expect.stringMatching(/Node v20\.20\.2 is too old: Coursewright needs 24\.15 or later.*Install Node 24/s),
  });
});

test("a package that was never built says how to install it", async () => {
  const machine = withPackage();
  machine.remove(MAIN);

  expect(await machine.learn()).toMatchObject({ status: 1, stderr: expect.stringContaining("--ignore-scripts") });
});
