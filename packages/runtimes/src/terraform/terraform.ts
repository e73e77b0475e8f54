import type { ExampleRun, RunResult, SourceFile } from "@coursewright/contracts";
import type { RunJobs } from "../job.ts";
import { ROOMY_LIMITS } from "../limits.ts";
import { exampleRun, NO_TEST_FILE, runResult } from "../run-result.ts";
import type { Runtime } from "../runtime.ts";
import { hclMutants, noResources } from "./hcl-mutants.ts";
import { providers, TERRAFORM } from "./provider-libraries.ts";
import { readTerraform } from "./read-terraform.ts";
import { exampleJob, testJob } from "./terraform-jobs.ts";
import { isTerraformTest, terraformProblems, unmockedProviders } from "./terraform-problems.ts";
import { steadyTerraform, TERRAFORM_SETUP, withoutMockValues } from "./terraform-shell.ts";

const EXAMPLE_FILE = "main.tf";
const GRAMMAR = "@tree-sitter-grammars/tree-sitter-hcl/tree-sitter-hcl.wasm";
const TEACHES_TESTING = /terraform test|tftest|mock_provider|expect_failures|override_(resource|data|module)/;
const asserting = (name: string, sum: number): string =>
  `run "${name}" {\n  assert {\n    condition = output.sum == ${sum}\n    error_message = "Another sum."\n  }\n}\n`;
/** What `terraform test` prints around a plan. */
const TEST_FRAME = /^(example\.tftest\.hcl\.\.\. .*| {2}run "example"\.\.\. .*|(Success|Failure)! \d+ passed.*)\n?/gm;

const guide = [
  "The configuration is in *.tf files, and is checked by `terraform test`. Tests are named *.tftest.hcl, and each `run` block is one test.",
  "Every test file needs at least one run. Give each a name that says what it checks, and assertions whose error_message does not give the answer.",
  "Use only the course's providers, the built-in `terraform_data` and local modules. A version constraint must admit the course's version: write \"~> MAJOR.0\".",
  'Every test file must mock every cloud provider, as in `mock_provider "aws" {}`, and each alias of it. Set no credentials, profile, endpoint or remote backend.',
  "With `command = plan`, ids, ARNs and other computed values are unknown, and an assertion on one is an error. Use `command = apply`, which a mock makes safe.",
  "A mock fills computed strings at random. Give those that matter distinct values with `mock_resource` defaults or `override_resource`, and assert the exact value, so that an ARN cannot pass for an ID.",
  "Assert on the resources' own arguments, with more than one set of `variables`, so that a constant or a module with no resources fails.",
  "A test can read the root module's resources and outputs, but only the outputs of a child module. To look inside one, give the run a `module` block with its source. Runs in one file share their state.",
  "`expect_failures` needs `command = plan`, and names what must fail, such as `var.name`.",
  "A stub must parse and fail a test. An empty stub is fine for a whole block or argument.",
  "There is no network. Do not write a lock file or a state file.",
  "An example is one whole main.tf in which every variable has a default. Its output is that of `terraform plan`, with cloud providers mocked, so show values through `output` blocks.",
  "Any step of a lesson that applies to AWS is written `learn lab -- terraform apply`, which runs it against an emulator.",
].join("\n");

async function test(files: SourceFile[], run: RunJobs): Promise<RunResult> {
  const testFiles = files.map((file) => file.path).filter(isTerraformTest);
  if (testFiles.length === 0) return NO_TEST_FILE;
  const unmocked = unmockedProviders(files);
  if (unmocked.length > 0) return runResult("crashed", [], unmocked);
  const [result] = await run(testJob(files, testFiles));
  return readTerraform(result, files, testFiles);
}

async function example(code: string, run: RunJobs): Promise<ExampleRun> {
  const job = exampleJob({ path: EXAMPLE_FILE, content: code });
  const [result] = await run(job);
  return exampleRun(result, (output) => {
    const plan = steadyTerraform(output)
      .replace(TEST_FRAME, "")
      .replace(/\n─+\n+Note: You didn't use the -out option[\s\S]*/, "")
      .trim();
    return job.files.length > 1 ? withoutMockValues(plan, code) : plan;
  });
}

export const terraform: Runtime = {
  name: "terraform",
  label: "Terraform",
  purpose:
    "Terraform configurations, checked by `terraform test` with cloud providers mocked. It runs no other command. Its packages are providers. Unless the learner names a cloud, keep to the built-in `terraform_data`, hashicorp/local and hashicorp/random, which they can really apply and which check in a tenth of the time; otherwise name theirs, such as hashicorp/aws.",
  checker: "terraform test",
  signs: { words: /\b(terraform|opentofu)\b/i, fences: /^(hcl|terraform|tf)$/ },
  languages: [
    { files: /\.tf$/, grammar: GRAMMAR, comment: "#", mutants: [hclMutants], wholeMutants: noResources },
    { files: /\.(tfvars|hcl)$/, grammar: GRAMMAR, comment: "#", isData: true, mutants: [] },
  ],
  tools: [TERRAFORM],
  libraries: providers,
  packages: {},
  // A cloud provider is a program of about a gigabyte, which starts several times in each run.
  limits: ROOMY_LIMITS,
  isSlow: true,
  environment: TERRAFORM_SETUP,
  cannotCheck: (concepts) =>
    concepts.some((concept) => TEACHES_TESTING.test(concept))
      ? "has the learner write tests, which the terraform runtime cannot check. Give it the command runtime."
      : undefined,
  probe: [
    { path: "main.tf", content: 'output "sum" { value = 1 + 1 }\n' },
    { path: "probe.tftest.hcl", content: asserting("passes", 2) + asserting("fails", 3) },
  ],
  exampleFile: EXAMPLE_FILE,
  fence: "hcl",
  guide,
  prediction: {
    rule: "has exactly one output, whose value is a short string, number or boolean that is known when planning. Its stem asks for that value as Terraform shows it, so a string stands in double quotes",
    read: (output) => /^Changes to Outputs:\n\s*\+ \S+ += (.*)\n?(?:\n|$)/m.exec(output)?.[1] ?? output,
  },
  testNames: "*.tftest.hcl",
  isTestFile: isTerraformTest,
  suppliesFile: (path) => /\.tfstate(\.\d+)?(\.backup)?$/.test(path),
  supportFiles: () => [],
  problems: terraformProblems,
  test,
  example,
};
