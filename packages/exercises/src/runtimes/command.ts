import type { ExampleRun, RunResult, SourceFile } from "@coursewright/contracts";
import { InstallError } from "../install/install-error.ts";
import type { Job } from "../isolation/isolation.ts";
import { TERRAFORM_HINT } from "../platforms/terraform-failure.ts";
import { exampleJob, RECORD, testJob } from "./command/command-jobs.ts";
import { commandProblems } from "./command/command-problems.ts";
import { readChecks, steadyCommands } from "./command/read-checks.ts";
import { exampleRun, NO_TEST_FILE } from "./run-result.ts";
import type { JobResult, RunJobs, Runtime } from "./runtime.ts";

const EXAMPLE_FILE = "example.sh";
const HINTS = {
  terraform: TERRAFORM_HINT,
  git: 'Install it with your system\'s package manager (such as "apt install git"), or use Docker.',
};

const guide = [
  "The learner's answer is a POSIX sh script of real commands, such as answer.sh, with gaps in it. Do not use bash features. Gaps may also stand in *.tf files, and a lesson with no command to type needs no script.",
  "Where the learner writes Terraform tests, put their *.tftest.hcl in files, with gaps. Your checks then run `terraform test` on the sound module, where it must pass, and on copies that each have one fault, where it must fail.",
  "The commands at hand are terraform, git and the usual ones (cat, grep, sed, find, test). There is no jq, no cloud CLI, no network and no standard input.",
  "Tests are named *.test.sh. Each starts in a clean copy of the folder: it sets the scene, runs `sh answer.sh`, then checks the effect. Let the answer's output through, since its last lines are what the learner sees when a check fails.",
  'Each line `check "what it checks" COMMAND ARGS...` is one test, which passes if the command exits with 0. `check` is given; the command may be a function of yours. What it prints is the reason that the learner sees, so a check on a file or a value prints in one line what it found, without the answer.',
  "Every test file needs at least one check, and must reach its last line: do not call exit, and do not source the answer.",
  'Check effects, never the text of the script: `check "the plan is clean" terraform plan -detailed-exitcode` proves a `terraform state mv`. Also check what a shortcut would change, such as a resource\'s id.',
  "Make repositories and state in the test, with `git init` and `terraform apply -auto-approve`. Git has a user, and its first branch is main.",
  'A repository that a test or example makes at "$REMOTES/team/network.git" is served as https://git.example.com/team/network.git, to git and to Terraform. So a module\'s source is written as at work: "git::https://git.example.com/team/network.git?ref=v1.0.0". There is no registry. In a lesson on pinning, the learner writes that whole source in a gap of a *.tf file, and then bumps it.',
  "$REMOTES is not set on the learner's own machine. So an example, which they may run, makes its repository in the current folder with `git init -b main` and uses a git::file:// source, and says how that differs from work. An exercise with a remote gives them a try.sh, which sets the scene in a temporary folder and runs their answer there.",
  "Setting the scene is the test's job, and the learner never does it. Each terraform command takes a third of a second and the tests run 20 times, so use ten to fifteen in all.",
  "Use `terraform_data` or those of the course's providers that need no account. Never plan or apply with a cloud provider, and use no remote backend or emulator.",
  "Check how the end was reached too, where the lesson is about that: a destroyed object is gone and not only forgotten, a saved plan was the one applied, a test that the learner writes catches each fault that the task names, and what must hold for any name holds for one that stands only in the test.",
  "A stub must parse and fail a check. Inside `if` or a function, use `:` as the stub.",
  "An example is one script that starts in an empty folder and stops at the first command that fails. Send the output of its setup to /dev/null, and print no date or random value.",
].join("\n");

function isTestFile(path: string): boolean {
  return /[^/]\.test\.sh$/.test(path);
}

async function runWithTools(job: Job, run: RunJobs): Promise<JobResult> {
  const [result] = await run(job);
  for (const [tool, hint] of Object.entries(HINTS)) {
    if ("stdout" in result && result.stdout === `${RECORD}missing ${tool}\n`) {
      throw new InstallError(`This exercise needs ${tool}, which is not installed. ${hint}`, { permanent: false });
    }
  }
  return result;
}

async function test(files: SourceFile[], run: RunJobs): Promise<RunResult> {
  const tests = files.filter(({ path }) => isTestFile(path));
  if (tests.length === 0) return NO_TEST_FILE;
  return readChecks(await runWithTools(testJob(files, tests), run), tests);
}

async function example(code: string, run: RunJobs): Promise<ExampleRun> {
  return exampleRun(await runWithTools(exampleJob({ path: EXAMPLE_FILE, content: code }), run), steadyCommands);
}

export const command: Runtime = {
  name: "command",
  label: "Shell commands",
  purpose:
    "Real terraform, git and POSIX shell commands, checked by their effect on files, state and repositories. The learner writes commands, and may edit *.tf files too. Use it for a lesson on state, on the workflow, on writing Terraform tests, or on releasing a module by git tag, pinning it and bumping it, which it serves from https://git.example.com. Its packages are Terraform providers that need no account, such as hashicorp/local; most often there are none.",
  platform: "shell",
  tools: {},
  exampleFile: EXAMPLE_FILE,
  fence: "sh",
  guide,
  testNames: "*.test.sh",
  isTestFile,
  suppliesFile: () => false,
  supportFiles: () => [],
  problems: commandProblems,
  test,
  example,
};
