import { expect, test } from "vitest";
import { Machine, type Run } from "../../scripts/testing/machine.ts";

const patiently = { timeout: 60_000, interval: 10 };

async function startAndStallInNpm(machine: Machine): Promise<Run> {
  machine.write("stall", "");
  const run = machine.startLearn();
  await expect.poll(() => machine.calls("npm ci"), patiently).toHaveLength(1);
  return run;
}

async function startAndWaitForLock(machine: Machine): Promise<Run> {
  const run = machine.startLearn();
  await expect.poll(run.said, patiently).toContain("Waiting for another set-up");
  return run;
}

test("a second set-up waits for the first and repeats nothing, also where only perl can lock", async () => {
  const machine = new Machine();
  machine.remove("bin/flock");
  const first = await startAndStallInNpm(machine);
  const second = await startAndWaitForLock(machine);
  machine.remove("stall");

  expect([(await first.ended).status, (await second.ended).status]).toEqual([0, 0]);
  expect(machine.calls("npm ci")).toHaveLength(1);
});

test.for(["SIGKILL", "SIGINT"])("a set-up that %s ends midway is finished by the next", async (signal) => {
  const machine = new Machine();
  const first = await startAndStallInNpm(machine);
  process.kill(-Number(first.child.pid), signal);
  await first.ended;
  machine.remove("stall");

  expect((await machine.learn()).status).toBe(0);
  expect(machine.calls("npm ci")).toHaveLength(2);
});

test("an installer that outlives its killed launcher keeps the next set-up out", async () => {
  const machine = new Machine();
  (await startAndStallInNpm(machine)).child.kill("SIGKILL");
  const second = await startAndWaitForLock(machine);
  machine.remove("stall");

  expect((await second.ended).status).toBe(0);
  expect(machine.calls("npm ci")).toHaveLength(1);
});
