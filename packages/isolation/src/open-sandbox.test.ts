import { mkdtemp, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { InstallError, SandboxError } from "@coursewright/runtimes";
import { plain } from "@coursewright/testkit/sandbox";
import { afterEach, beforeEach, expect, test } from "vitest";
import { openSandbox } from "./open-sandbox.ts";

let home: string;

beforeEach(async () => {
  home = await mkdtemp(join(tmpdir(), "private home-"));
});
afterEach(() => rm(home, { recursive: true }));

test.for(["^1.0.0", "latest", "file:../x"])("refuses the version %s before installing", async (version) => {
  const sandbox = openSandbox({ isolation: "unisolated", cacheDir: home, env: { npm_config_offline: "true" } });
  await expect(sandbox.prepare({ ...plain, packages: { fastify: version } })).rejects.toThrow(InstallError);
  expect(await readdir(home)).toEqual([]);
});

test.for(["bubblewrap", "docker"] as const)("a missing %s is the sandbox's error, not a result", async (isolation) => {
  const env = { PATH: home, DOCKER_HOST: `unix://${home}/docker.sock` };
  await expect(openSandbox({ isolation, cacheDir: home, env }).prepare(plain)).rejects.toThrow(SandboxError);
});
