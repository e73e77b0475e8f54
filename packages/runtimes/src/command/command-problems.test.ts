import { expect, test } from "vitest";
import { commandProblems } from "./command-problems.ts";

function problems(script: string, main = 'resource "terraform_data" "a" {}'): string[] {
  return commandProblems([
    { path: "answer.sh", content: script },
    { path: "main.tf", content: main },
  ]);
}

const VPC = 'resource "aws_vpc" "a" {}';

test("commands that stay on this machine have no problems", () => {
  expect(problems("# aws s3 ls\nterraform apply -auto-approve\ngit tag aws v1")).toEqual([]);
  expect(problems("terraform validate", VPC)).toEqual([]);
});

test.for([
  ["terraform apply", VPC, "real aws account"],
  [`cat >b.tf <<'END'\n${VPC}\nEND\nterraform plan`, "", "real aws account"],
  ["aws s3 ls", "", "needs a real account"],
  ["export AWS_ENDPOINT_URL=http://localhost:5000", "", "emulator"],
  ["terraform init", 'terraform {\n  backend "s3" {}\n}', "local backend"],
] as const)("finds the cloud in %j", ([script, main, said]) => {
  expect(problems(script, main)).toEqual([expect.stringContaining(said)]);
});
