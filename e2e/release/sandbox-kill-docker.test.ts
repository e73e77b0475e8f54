import { expect, test } from "vitest";
import { connectDocker } from "../../packages/isolation/src/docker/connect.ts";
import { LABEL } from "../../packages/isolation/src/docker/container.ts";
import { killServiceMidRun, PATIENTLY } from "../sandbox-kill/kill-service.ts";

const docker = await connectDocker(process.env, 20_000);

async function containers(): Promise<string[]> {
  return (await docker.listContainers({ all: true, filters: { label: [LABEL] } })).map((container) => container.Id);
}

test("kill -9 of the sandbox service during an endless loop leaves no container or process", async () => {
  const others = await containers();
  const ours = async (): Promise<string[]> => (await containers()).filter((id) => !others.includes(id));
  await killServiceMidRun("docker", async () => expect(await ours()).not.toEqual([]));
  await expect.poll(ours, PATIENTLY).toEqual([]);
});
