import type { RunResult, SourceFile, Toolchain } from "@coursewright/contracts";
import { testSandbox } from "@coursewright/testkit/sandbox";
import { expect, test } from "vitest";
import { folder, pet } from "./runtimes-samples.ts";

const sandbox = testSandbox("bubblewrap");
const bare: Toolchain = { runtime: "terraform", packages: {} };

async function withProvider(source: string): Promise<Toolchain> {
  return { ...bare, packages: { [source]: (await sandbox.releasesOf(bare, source))[0] } };
}
const [aws, random] = await Promise.all([withProvider("hashicorp/aws"), withProvider("hashicorp/random")]);

function run(toolchain: Toolchain, files: SourceFile[]): Promise<RunResult> {
  return sandbox.session(toolchain, (session) => session.test(files));
}

function asserting(name: string, condition: string, command = "apply"): string {
  return `run "${name}" {\n  command = ${command}\n  assert {\n    condition = ${condition}\n    error_message = "Not so."\n  }\n}\n`;
}

test("runs tests with a pinned provider", async () => {
  expect(await run(random, pet("var.words"))).toEqual({
    outcome: "passed",
    tests: [{ name: "three_words", passed: true, message: "" }],
    diagnostics: [],
  });
  expect(await run(random, pet("2"))).toMatchObject({
    outcome: "failed",
    tests: [{ passed: false, message: "tests/pet.tftest.hcl:6: The name has the wrong length." }],
  });
});

test("with AWS mocked, an ARN is not an ID, and a value unknown at plan time is explained", async () => {
  const runs = [
    asserting("cidr", 'aws_vpc.main.cidr_block == "10.0.0.0/16"'),
    asserting("id", "output.id == aws_vpc.main.id"),
  ];
  const result = await run(
    aws,
    folder({
      "main.tf": 'resource "aws_vpc" "main" { cidr_block = "10.0.0.0/16" }\noutput "id" { value = aws_vpc.main.arn }',
      "a.tftest.hcl": `mock_provider "aws" {}\n${runs.join("")}`,
      "b.tftest.hcl": `mock_provider "aws" {}\n${asserting("early", 'output.id != ""', "plan")}`,
    }),
  );
  expect(result.tests.map(({ name, passed }) => [name, passed])).toEqual([
    ["a.tftest.hcl: cidr", true],
    ["a.tftest.hcl: id", false],
    ["b.tftest.hcl: early", false],
  ]);
  expect(result.tests[1]?.message).toContain("output.id is (a mock value)");
  expect(result.diagnostics).toEqual([expect.stringMatching(/^b.tftest.hcl:5: .* unknown at plan time/)]);
});

const checksOutput = asserting("one", "output.n == 1");
const sound = 'output "n" { value = 1 }';

test.for([
  ["no run block", sound, "", "no-tests", "a.tftest.hcl has no tests."],
  ["an unclosed block", 'output "n" {\n', checksOutput, "syntax-error", "main.tf:1: Unclosed"],
  ["a missing argument", 'output "n" {}', checksOutput, "type-error", "Missing required argument"],
  ["a module with no resources", "", asserting("one", "terraform_data.a.input == 1"), "failed", "undeclared resource"],
  ["a provider that the course lacks", 'resource "null_resource" "a" {}', checksOutput, "crashed", "hashicorp/null"],
  ["AWS with no mock", 'resource "aws_vpc" "a" {}', checksOutput, "crashed", "real aws account"],
] as const)("%s", async ([, main, tests, outcome, said]) => {
  const result = await run(bare, folder({ "main.tf": main, "a.tftest.hcl": tests }));
  expect(result.outcome).toBe(outcome);
  expect(JSON.stringify(result)).toContain(said);
});

test("runs the tests of a configuration in a subfolder", async () => {
  const files = folder({
    "app/main.tf": sound,
    "app/tests/a.tftest.hcl": checksOutput,
    "app/b.tftest.hcl": checksOutput,
  });
  expect(await run(bare, files)).toMatchObject({ outcome: "passed", tests: { length: 2 } });
});

test("an example shows its plan, also for a cloud provider", async () => {
  const plain = await sandbox.session(bare, (session) => session.example('output "n" { value = upper("a") }'));
  expect(plain).toEqual({ ok: true, output: expect.stringMatching(/^Changes to Outputs:\n {2}\+ n = "A"/) });
  expect(plain.output).not.toContain("-out");
  const code = 'provider "aws" { region = "eu-west-1" }\nresource "aws_vpc" "main" { cidr_block = "10.0.0.0/16" }';
  const cloud = await sandbox.session(aws, (session) => session.example(code));
  expect(cloud).toEqual({
    ok: true,
    output: expect.stringMatching(/^Terraform used.*aws_vpc.main will be created.*0 to destroy.$/s),
  });
});

test("a version that does not exist is permanent", async () => {
  const missing = sandbox.prepare({ ...bare, packages: { "hashicorp/random": "99.0.0" } });
  await expect(missing).rejects.toMatchObject({ name: "InstallError", permanent: true });
});
