import { once } from "node:events";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { UsageError } from "@coursewright/contracts";
import type { Env } from "@coursewright/runtimes";
import { afterEach, beforeEach, expect, onTestFinished, test } from "vitest";
import { ubuntuRemedy } from "./bubblewrap/bubblewrap.ts";
import { chooseIsolation } from "./choose-isolation.ts";

let folder: string;
let env: Env;

beforeEach(async () => {
  folder = await mkdtemp(join(tmpdir(), "choose-"));
  env = { PATH: process.env.PATH, DOCKER_HOST: `unix://${folder}/docker.sock` };
});
afterEach(() => rm(folder, { recursive: true }));

async function answerPings(status: number, afterMs = 0): Promise<void> {
  const server = createServer((_, response) => setTimeout(() => response.writeHead(status).end(), afterMs)).listen(
    join(folder, "docker.sock"),
  );
  onTestFinished(() => void server.close());
  await once(server, "listening");
}

test("prefers Docker when it answers, unless told otherwise", async () => {
  await answerPings(200);
  expect(await chooseIsolation(env)).toEqual({ isolation: "docker" });
  expect(await chooseIsolation({ ...env, LEARN_SANDBOX: "bubblewrap" })).toEqual({ isolation: "bubblewrap" });
});

test("falls back to bubblewrap when Docker fails, unless Docker was asked for", async () => {
  await answerPings(500);
  expect(await chooseIsolation(env)).toEqual({ isolation: "bubblewrap" });
  expect(await chooseIsolation({ ...env, LEARN_SANDBOX: "docker" })).toEqual({
    isolation: null,
    reason: expect.stringContaining("Docker does not answer"),
  });
});

test("waits for a busy Docker that was asked for", async () => {
  await answerPings(200, 2200);
  expect(await chooseIsolation({ ...env, LEARN_SANDBOX: "docker" })).toEqual({ isolation: "docker" });
});

test("with neither, says what to install and never picks unisolated by itself", async () => {
  expect(await chooseIsolation({ ...env, PATH: folder })).toEqual({
    isolation: null,
    reason: expect.stringMatching(/no Docker socket.*bwrap is not on PATH.*Install/),
  });
});

test("passes on the reason of a bwrap that cannot start", async () => {
  const script = '#!/bin/sh\necho "bwrap: No permissions to create new namespace" >&2\nexit 1\n';
  await writeFile(join(folder, "bwrap"), script, { mode: 0o755 });
  expect(await chooseIsolation({ ...env, PATH: folder })).toEqual({
    isolation: null,
    reason: expect.stringContaining("bubblewrap did not start: bwrap: No permissions"),
  });
});

test("follows unisolated and off, and refuses any other setting", async () => {
  expect(await chooseIsolation({ ...env, LEARN_SANDBOX: "unisolated" })).toEqual({ isolation: "unisolated" });
  expect(await chooseIsolation({ ...env, LEARN_SANDBOX: "off" })).toMatchObject({ isolation: null });
  await expect(chooseIsolation({ ...env, LEARN_SANDBOX: "none" })).rejects.toThrow(UsageError);
});

test.for([
  ["1\n", expect.stringContaining("sudo sysctl")],
  ["0\n", undefined],
])("Ubuntu's restriction, at %j, is met with the command that lifts it", async ([value, remedy]) => {
  const settings = await mkdtemp(join(tmpdir(), "sysctl-"));
  onTestFinished(() => rm(settings, { recursive: true }));
  await mkdir(join(settings, "kernel"));
  await writeFile(join(settings, "kernel/apparmor_restrict_unprivileged_userns"), value);
  expect(await ubuntuRemedy(process.env, settings)).toEqual(remedy);
});
