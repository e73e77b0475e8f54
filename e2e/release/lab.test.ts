import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, mkdtemp, readdir, readFile, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { testCache } from "@coursewright/testkit/sandbox";
import { afterEach, beforeEach, expect, test, vi } from "vitest";

const CLI = join(import.meta.dirname, "../../apps/cli/src/main.ts");
const OWN = {
  AWS_ACCESS_KEY_ID: "own-dummy-key",
  AWS_SECRET_ACCESS_KEY: "own-dummy-secret",
  AWS_PROFILE: "own-profile",
};

let home: string;

beforeEach(async () => {
  home = await mkdtemp(join(tmpdir(), "lab-"));
  await mkdir(testCache, { recursive: true });
  await symlink(testCache, join(home, "packages"));
});
afterEach(async () => {
  await vi.waitFor(async () => expect(await processes()).toEqual([]), { timeout: 30_000 });
  await rm(home, { recursive: true });
});

/** Whatever a lab started inherits its LEARN_HOME. */
async function processes(): Promise<string[]> {
  const ids = (await readdir("/proc")).filter((name) => /^\d+$/.test(name));
  const environments = await Promise.all(ids.map((id) => readFile(`/proc/${id}/environ`, "utf8").catch(() => "")));
  return ids.filter((_, index) => environments[index]?.includes(`LEARN_HOME=${home}`));
}

function start(args: string[], extra: NodeJS.ProcessEnv = {}): ChildProcessWithoutNullStreams {
  const { PATH, SSL_CERT_FILE, TF_CLI_CONFIG_FILE } = process.env;
  const env = {
    PATH,
    SSL_CERT_FILE,
    TF_CLI_CONFIG_FILE,
    HOME: home,
    LEARN_HOME: home,
    CHECKPOINT_DISABLE: "1",
    ...OWN,
    ...extra,
  };
  return spawn(process.execPath, [CLI, "lab", ...args], { cwd: home, env });
}

async function lab(args: string[], input = "", extra: NodeJS.ProcessEnv = {}) {
  const child = start(args, extra);
  child.stdin.end(input);
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { stdout, stderr, code };
}

test("terraform applies against the emulator, a later plan is clean, and --reset forgets", async () => {
  const main = `resource "aws_vpc" "main" { cidr_block = "10.0.0.0/16" }
resource "aws_subnet" "a" {
  vpc_id     = aws_vpc.main.id
  cidr_block = "10.0.1.0/24"
}
resource "aws_s3_bucket" "logs" { bucket = "lab-logs" }`;
  await writeFile(join(home, "main.tf"), main);
  const applied = await lab(["--", "sh", "-c", "terraform init && terraform apply -auto-approve -no-color"]);
  expect(applied).toMatchObject({ code: 0, stdout: expect.stringContaining("Resources: 3 added") });
  const plan = ["--", "terraform", "plan", "-detailed-exitcode", "-no-color"];
  expect(await lab(plan)).toMatchObject({ code: 0, stdout: expect.stringContaining("No changes.") });
  expect(await lab(["--reset", ...plan])).toMatchObject({ code: 2, stdout: expect.stringContaining("3 to add") });
});

test("with no command, a shell runs with the learner's credentials hidden and passes on its exit code", async () => {
  const { stdout, code } = await lab([], "env; exit 7", {
    AWS_SESSION_TOKEN: "own-token",
    AWS_CONFIG_FILE: "own-file",
  });
  expect(code).toBe(7);
  expect(stdout).not.toContain("own-");
  expect(stdout).toMatch(/^AWS_ENDPOINT_URL=http:\/\/127\.0\.0\.1:\d+$/m);
  expect(stdout.split("\n")).toEqual(
    expect.arrayContaining([
      "AWS_SHARED_CREDENTIALS_FILE=/dev/null",
      "AWS_CONFIG_FILE=/dev/null",
      "AWS_EC2_METADATA_DISABLED=true",
    ]),
  );
});

test.for(["SIGTERM", "SIGKILL"] as const)("%s leaves no emulator behind", async (signal) => {
  const child = start(["--", "sh", "-c", "echo ready; exec cat"]);
  await once(child.stdout, "data");
  expect((await processes()).length).toBeGreaterThan(2);
  child.kill(signal);
  expect(await once(child, "exit")).toEqual(signal === "SIGTERM" ? [143, null] : [null, signal]);
});

test("--real-aws keeps the learner's own settings, and runs nothing without a yes", async () => {
  const agreed = await lab(["--real-aws", "--", "env"], "y\n");
  expect(agreed).toMatchObject({ code: 0, stdout: expect.stringContaining("AWS_ACCESS_KEY_ID=own-dummy-key") });
  expect(agreed.stdout).not.toContain("AWS_ENDPOINT_URL");
  for (const answer of ["n\n", ""])
    expect(await lab(["--real-aws", "--", "env"], answer)).toMatchObject({ code: 1, stdout: "" });
});

test("a program that is not there ends the lab as a shell would", async () => {
  expect((await lab(["--", "no-such-program"])).code).toBe(127);
});
