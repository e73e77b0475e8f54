import { verifyExercise } from "@coursewright/exercises";
import { chooseIsolation, openSandbox } from "@coursewright/isolation";
import { arithmetic, notesApi, plain, testCache, testSandbox, withFastify } from "@coursewright/testkit/sandbox";
import { afterEach, beforeAll, expect, test, vi } from "vitest";
import { connectDocker } from "../packages/isolation/src/docker/connect.ts";
import { LABEL, sweepContainers } from "../packages/isolation/src/docker/container.ts";
import { imageName } from "../packages/isolation/src/docker/engine.ts";
import { containmentSuite, supervisionSuite } from "./sandbox-kill/containment-suite.ts";

const docker = await connectDocker(process.env, 20_000);
const sandbox = testSandbox("docker");
const others = new Set<string>();

/** The sandbox's containers, apart from any that the engine had before these tests. */
async function containers(): Promise<string[]> {
  const all = await docker.listContainers({ all: true, filters: { label: [LABEL] } });
  return all.map((container) => container.Id).filter((id) => !others.has(id));
}

beforeAll(async () => {
  for (const id of await containers()) others.add(id);
  await sandbox.prepare(plain);
});

// After a killed caller the engine does the removing, in its own time.
afterEach(() => vi.waitFor(async () => expect(await containers()).toEqual([]), { timeout: 30_000 }));

test("Docker is chosen when it answers", async () => {
  expect(await chooseIsolation({ ...process.env, LEARN_SANDBOX: "auto" })).toEqual({ isolation: "docker" });
});

test("verifies a Fastify exercise in one container, which is gone when the session ends", async () => {
  const { solution, starter, gaps } = await sandbox.session(withFastify, async (session) => {
    await session.example("");
    const before = await containers();
    const run = await verifyExercise(session, notesApi, withFastify);
    expect(before).toHaveLength(1);
    expect(await containers()).toEqual(before);
    return run;
  });
  expect(await containers()).toEqual([]);
  expect(solution).toMatchObject({ outcome: "passed", tests: { length: 3 } });
  expect(starter.outcome).toBe("failed");
  expect(gaps.map(({ result }) => result.tests.filter((one) => !one.passed).map((one) => one.name))).toEqual([
    ["lists"],
    ["reads"],
    ["creates"],
  ]);
});

test("sessions side by side give the same results, with no path of the container", async () => {
  const verify = () => sandbox.session(plain, (session) => verifyExercise(session, arithmetic, plain));
  const [first, second] = await Promise.all([verify(), verify()]);
  expect(first.starter.tests[0]?.message).toBe("Expected: 5\nActual: 0\nAt sums.test.ts:6");
  expect(second).toEqual(first);
});

test("installs into a new volume when the old one is gone", async () => {
  const volume = await sandbox.session(plain, async (session) => {
    await session.example("");
    const [id = ""] = await containers();
    return (await docker.getContainer(id).inspect()).Mounts.find((mount) => mount.Type === "volume")?.Name ?? "";
  });
  await docker.getVolume(volume).remove();
  const runs = [1, 2].map(() => testSandbox("docker").session(plain, (session) => session.example("console.log(1)")));
  expect(await Promise.all(runs)).toEqual(Array(2).fill({ ok: true, output: "1" }));
});

test("a failed install leaves no volume", async () => {
  const volumes = async () => (await docker.listVolumes({ filters: { label: [LABEL] } })).Volumes.length;
  const before = await volumes();
  // The install container's own loopback, where nothing listens.
  const env = { ...process.env, npm_config_registry: "http://127.0.0.1:9", npm_config_fetch_retries: "0" };
  const cutOff = openSandbox({ isolation: "docker", cacheDir: testCache, env });
  await expect(cutOff.prepare({ ...plain, packages: { fastify: "0.0.0-none" } })).rejects.toMatchObject({
    name: "InstallError",
    permanent: false,
  });
  expect(await volumes()).toBe(before);
});

test("a container that vanishes is the sandbox's error, and the next run gets a new one", async () => {
  await sandbox.session(plain, async (session) => {
    await session.example("");
    const [id = ""] = await containers();
    await docker.getContainer(id).remove({ force: true });
    await expect(session.example("")).rejects.toMatchObject({ name: "SandboxError" });
    expect(await session.example("console.log(1)")).toEqual({ ok: true, output: "1" });
  });
});

test("a container that was never started is swept, once it is old", async () => {
  const { id } = await docker.createContainer({ Image: imageName(process.env), Labels: { [LABEL]: "test" } });
  await sweepContainers(docker);
  expect(await containers()).toEqual([id]);
  await sweepContainers(docker, Date.now() + 120_000);
  expect(await containers()).toEqual([]);
});

supervisionSuite("docker");
containmentSuite("docker");
