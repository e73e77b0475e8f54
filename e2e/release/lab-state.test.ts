import { existsSync } from "node:fs";
import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { replaceFile } from "@coursewright/course/folder";
import { setUpLaptop } from "@coursewright/testkit/laptop";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { withoutAccounts } from "../../apps/cli/src/lab/lab-env.ts";
import { journalOf } from "../../apps/cli/src/lab/separate-states.ts";
import { startMoto } from "../../apps/cli/src/lab/start-moto.ts";

const { PATH, TF_CLI_CONFIG_FILE } = process.env;
const { learn, home, learnHome, close } = await setUpLaptop({ TF_CLI_CONFIG_FILE, CHECKPOINT_DISABLE: "1" });
afterAll(close);
process.env.LEARN_HOME = learnHome;

const APPLY = "terraform init && terraform apply -auto-approve";

async function project(name) {
  const cwd = join(home, name);
  await mkdir(cwd);
  await writeFile(join(cwd, "main.tf"), 'resource "aws_vpc" "main" { cidr_block = "10.0.0.0/16" }');
  return cwd;
}

test("an emulated destroy leaves the state of Terraform's real account as it was", async () => {
  const cwd = await project("both");
  await mkdir(join(learnHome, "lab"), { recursive: true });
  const account = await startMoto(["moto_server"], withoutAccounts({ PATH }));
  onTestFinished(() => account[Symbol.asyncDispose]());
  const env = withoutAccounts({});
  env.AWS_ENDPOINT_URL = `http://127.0.0.1:${account.port}`;
  const real = (command) => learn(["lab", "--real-aws", "--", "sh", "-c", command], { cwd, env, input: "y\n" });

  expect((await real(APPLY)).code).toBe(0);
  const state = await readFile(join(cwd, "terraform.tfstate"), "utf8");
  const emulated = await learn(["lab", "--", "sh", "-c", `${APPLY} && terraform destroy -auto-approve`], { cwd });

  expect(emulated).toMatchObject({ code: 0, stdout: expect.stringMatching(/1 added[\s\S]*1 destroyed/) });
  expect(await readFile(join(cwd, "terraform.tfstate"), "utf8")).toBe(state);
  expect((await real("terraform plan -detailed-exitcode")).code).toBe(0);
});

test("a state that the lab once shared goes on in the lab, and out of the real account's way", async () => {
  const cwd = await project("shared");
  await learn(["lab", "--", "sh", "-c", `unset TF_WORKSPACE; ${APPLY}`], { cwd });
  await rename(journalOf(cwd), journalOf(cwd).replace(".account", ""));

  expect((await learn(["lab", "--", "terraform", "plan", "-detailed-exitcode"], { cwd })).code).toBe(0);
  expect(["", ".emulated"].map((end) => existsSync(join(cwd, `terraform.tfstate${end}`)))).toEqual([false, true]);
});

test.for([
  ["a real network", { id: "vpc-0real", arn: "arn:aws:ec2:us-east-1:111122223333:vpc/vpc-0real" }, false],
  ["a bucket that may be real", { id: "lab-logs", arn: "arn:aws:s3:::lab-logs" }, true],
])("a shared state with %s stays where it is", async ([name, attributes, isCopied]) => {
  const cwd = await project(name);
  const state = JSON.stringify({ resources: [{ mode: "managed", type: "aws_any", instances: [{ attributes }] }] });
  await writeFile(join(cwd, "terraform.tfstate"), state);
  const call = { method: "PUT", path: "/lab-logs", headers: [], body: "", seed: 1 };
  await replaceFile(journalOf(cwd).replace(".account", ""), JSON.stringify(call));

  await learn(["lab", "--real-aws", "--", "true"], { cwd, input: "n\n" });
  expect(await readFile(join(cwd, "terraform.tfstate"), "utf8")).toBe(state);
  expect(existsSync(join(cwd, "terraform.tfstate.d/learn-lab/terraform.tfstate"))).toBe(isCopied);
});

test("the learner's Google Cloud and Azure accounts are hidden too", async () => {
  const env = { GOOGLE_CREDENTIALS: "own-dummy", ARM_CLIENT_SECRET: "own-dummy", AZURE_CONFIG_DIR: "own-folder" };
  const { stdout } = await learn(["lab", "--", "env"], { env });

  expect(stdout).not.toContain("own-");
  expect(stdout).toContain("GOOGLE_APPLICATION_CREDENTIALS=/dev/null");
});
