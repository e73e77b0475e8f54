import { existsSync, readdirSync, utimesSync } from "node:fs";
import { expect, test } from "vitest";
import {
  fakeAptGet,
  fakeConda,
  fakeDpkg,
  fakeNode,
  fakeUname,
  printsVersion,
} from "../../scripts/testing/fake-programs.ts";
import { Machine } from "../../scripts/testing/machine.ts";
import { startMirror } from "../../scripts/testing/mirror.ts";

async function machineWithNodeMirror({ tampered }: { tampered: boolean }): Promise<Machine> {
  const machine = new Machine();
  const name = "node-v24.99.0-linux-x64";
  machine.program("bin/node", fakeNode("20.20.2"));
  machine.program(`${name}/bin/node`, fakeNode("24.99.0"));
  const checksums = "/latest-v24.x/SHASUMS256.txt";
  machine.env.LEARN_NODE_MIRROR = await startMirror(machine, { name, checksums, tampered });
  return machine;
}

test("passes over tools that are too old for ones installed elsewhere", async () => {
  const machine = new Machine();
  machine.program("bin/node", fakeNode("24.14.9"));
  machine.program("sbin/node", fakeNode("26.0.0"));
  machine.program("bin/nats-server", printsVersion("nats-server: v2.9.3"));
  machine.program("sbin/nats-server", printsVersion("nats-server: v2.10.0"));

  const { stdout, stderr } = await machine.withTools("sh", "-c", "node --version; nats-server --version");

  expect(stdout).toBe("v26.0.0\nnats-server: v2.10.0");
  expect(stderr).not.toContain("Getting");
});

test("gets Node from conda-forge once the installed one is replaced by an older, leaving home alone", async () => {
  const machine = new Machine();
  await machine.learn();
  machine.program("bin/node", fakeNode("22.0.0"));
  utimesSync(machine.path("bin/node"), 1000, 1000);
  machine.program("bin/mamba", fakeConda);
  machine.program("conda-package/bin/node", fakeNode("24.16.0"));

  expect((await machine.learn()).stdout).toMatch(/^v24\.16\.0/);
  expect(machine.calls("conda")).toEqual([expect.stringContaining("-c conda-forge --override-channels nodejs")]);
  expect(readdirSync(machine.path("home"))).toEqual([]);
});

test("gets Node from its maker's release, over the remains of an unfinished one", async () => {
  const machine = await machineWithNodeMirror({ tampered: false });
  machine.write("my checkout/.tools/node/bin/node", "cut short");

  expect((await machine.learn()).stdout).toMatch(/^v24\.99\.0/);
  expect(machine.calls("npm ci")).toHaveLength(1);
});

test("refuses a release whose checksum differs, and says what to do", async () => {
  const machine = await machineWithNodeMirror({ tampered: true });

  const { status, stdout, stderr } = await machine.learn();

  expect({ status, stdout }).toEqual({ status: 1, stdout: "" });
  expect(stderr).toMatch(/Refused node-v24\.99\.0.*logs\/node\.log.*Install Node 24/s);
  expect(existsSync(`${machine.checkout}/.tools/node`)).toBe(false);
});

test("unpacks the system's packages, with private lists when the system's are stale", async () => {
  const machine = new Machine();
  machine.remove("bin/nats-server");
  machine.remove("bin/bwrap");
  machine.program("bin/apt-get", fakeAptGet);
  machine.program("bin/dpkg", fakeDpkg);
  machine.program("apt-package/usr/sbin/nats-server", printsVersion("nats-server: v2.9.10"));
  machine.program("apt-package/usr/bin/bwrap", printsVersion("private"));

  expect((await machine.withTools("sh", "-c", "nats-server; bwrap")).stdout).toBe("nats-server: v2.9.10\nprivate");
  expect(machine.calls("apt-get").filter((call) => call.endsWith("update"))).toHaveLength(1);

  machine.program("bin/bwrap", printsVersion("installed later"));
  expect((await machine.withTools("bwrap")).stdout).toBe("installed later");
});

test("gets nats-server from its maker's release when the system's package is too old", async () => {
  const machine = new Machine();
  const name = "nats-server-v2.11.6-linux-amd64";
  machine.remove("bin/nats-server");
  machine.program("bin/apt-get", fakeAptGet);
  machine.program("bin/dpkg", fakeDpkg);
  machine.program("apt-package/usr/sbin/nats-server", printsVersion("nats-server: v2.7.2"));
  machine.program(`${name}/nats-server`, printsVersion("nats-server: v2.11.6"));
  machine.env.LEARN_NATS_MIRROR = await startMirror(machine, { name, checksums: "/v2.11.6/SHA256SUMS" });

  expect((await machine.withTools("nats-server")).stdout).toBe("nats-server: v2.11.6");
});

test("on macOS, falls back on Homebrew and wants no bubblewrap", async () => {
  const machine = new Machine();
  machine.remove("bin/nats-server");
  machine.remove("bin/bwrap");
  machine.program("bin/uname", fakeUname("Darwin"));
  machine.program("bin/brew", '[ "$1" = install ] || echo "$MACHINE/cellar/$2"');
  machine.program("cellar/nats-server/bin/nats-server", printsVersion("nats-server: v2.12.0"));

  const { stdout, stderr } = await machine.withTools("nats-server");

  expect(stdout).toBe("nats-server: v2.12.0");
  expect(stderr).not.toContain("bubblewrap");
});

test("goes on without nats-server and bubblewrap, and tries only nats-server again, only when it matters", async () => {
  const machine = new Machine();
  machine.remove("bin/nats-server");
  machine.remove("bin/bwrap");

  expect(await machine.learn("status")).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/Could not get nats-server.*Could not get bubblewrap/s),
  });
  expect(await machine.learn("check")).toMatchObject({ status: 0, stderr: "" });
  for (const { status, stderr } of [await machine.learn("Teach me Go"), await machine.withTools("sh", "-c", ":")]) {
    expect(status).toBe(0);
    expect(stderr).toContain("Could not get nats-server");
    expect(stderr).not.toContain("bubblewrap");
  }
});
