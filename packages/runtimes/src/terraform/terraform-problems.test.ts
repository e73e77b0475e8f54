import type { Toolchain } from "@coursewright/contracts";
import { expect, test } from "vitest";
import { terraformProblems } from "./terraform-problems.ts";
import { admits } from "./version-constraint.ts";

const toolchain: Toolchain = { runtime: "terraform", packages: { "hashicorp/aws": "6.46.0" } };
const VPC = 'resource "aws_vpc" "main" {\n  tags = { Name = "a-}" }\n}\n';
const MOCKED = 'mock_provider "aws" {}\nrun "a" {}';

function problems(main: string, tests = MOCKED): string[] {
  const files = [
    { path: "main.tf", content: main },
    { path: "a.tftest.hcl", content: tests },
  ];
  return terraformProblems(files, toolchain);
}

function requiring(constraint: string): string {
  return `terraform {\n required_providers {\n  aws = { source = "hashicorp/aws", version = "${constraint}" }\n }\n}\n${VPC}`;
}

test("a mocked, current configuration has no problems, whatever its comments and texts say", () => {
  const prose = '# resource "google_x" "a" {}\nlocals {\n  a = <<-END\n  }\n  resource "azurerm_x" "a" {}\n  END\n}\n';
  expect(problems(`${prose}${requiring("~> 6.0")}provider "aws" { region = "eu-west-1" }`)).toEqual([]);
  expect(problems('resource "terraform_data" "a" {}', 'run "a" {}')).toEqual([]);
});

test.for([
  ["no mock", VPC, 'run "a" {}', 'Add mock_provider "aws" {}'],
  ["a mock in a comment", VPC, `# ${MOCKED}`, "real aws account"],
  ["an alias with no mock", `${VPC}provider "aws" { alias = "west" }`, MOCKED, 'alias = "west"'],
  ["a real provider in a test", VPC, `${MOCKED}\nprovider "aws" { alias = "real" }`, "sets up the real aws"],
  ["a provider a major behind", requiring("~> 5.0"), MOCKED, "excludes the course's 6.46.0"],
  ["a provider that is not pinned", 'resource "random_pet" "a" {}', MOCKED, "hashicorp/random is not one of"],
  ["a profile", 'provider "aws" { profile = "work" }', MOCKED, "real AWS account"],
  ["an emulator", 'provider "aws" {\n endpoints {\n s3 = "http://localhost:5000"\n }\n}', MOCKED, "emulator"],
] as const)("finds %s", ([, main, tests, said]) => {
  expect(problems(main, tests)).toEqual([expect.stringContaining(said)]);
});

test.for([
  ["~> 6.0", true],
  ["~> 6.46.0", true],
  ["~> 6.4.0", false],
  ["~> 6.50", false],
  [">= 5.0, < 7", true],
  [">= 5.0, < 6", false],
  ["6.46.0", true],
  ["= 6.4.0", false],
  ["!= 6.46.0", false],
] as const)("%s admits 6.46.0: %s", ([constraint, admitted]) => {
  expect(admits(constraint, "6.46.0")).toBe(admitted);
});
