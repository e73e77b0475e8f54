import type { ExampleRun, RunResult, SourceFile, Toolchain } from "@coursewright/contracts";
import type { RunJobs } from "../job.ts";
import { ROOMY_LIMITS } from "../limits.ts";
import { exampleRun, NO_TEST_FILE } from "../run-result.ts";
import type { Runtime } from "../runtime.ts";
import * as jobs from "./command-jobs.ts";
import { commandProblems } from "./command-problems.ts";
import { COMMAND_LANGUAGES } from "./languages.ts";
import { readChecks, steadyCommands } from "./read-checks.ts";

const { BY_HAND_FILE, SETUP_FILE } = jobs;
const EXAMPLE_FILE = "example.sh";

/** How to write an exercise that shell checks judge. */
export const CHECKS_GUIDE = [
  "An exercise takes one of two forms. Choose the one in which this is done at work.",
  `- By hand, for work that people type at a prompt. "files" holds ${SETUP_FILE}, which makes the situation, and ${BY_HAND_FILE}, whose gaps hold the commands that put it right. The learner sees neither. They get a shell, with an editor, on what ${SETUP_FILE} left, and their check judges the state that they leave. So the task says what they will find, and never mentions a script, a gap or a TODO. In ${BY_HAND_FILE}, put only commands that change the state, write a file with a here-document where they would use the editor, and give \`:\` as each stub. There is one test file. It starts where ${BY_HAND_FILE} started, after it has run, and must pass for any fair route to the goal, whatever was tried on the way and at whatever date. Each step goes on from the state that the last one left, and what a step's checks look at stays so through the later steps.`,
  "- With files, for work that people write down and keep, such as a query, a manifest or a script. The gaps stand in those files. Each test file starts in a clean copy of the folder: it sets the scene, runs the learner's files, then checks the effect. Let their output through, since its last lines are what the learner sees when a check fails.",
  "Scripts are POSIX sh, with no bash features. Besides the installed packages there are the usual commands (cat, grep, sed, find, test), and no network or standard input.",
  'Tests are named *.test.sh. Each line `check "what it checks" COMMAND ARGS...` is one test, with its step in that name, which passes if the command exits with 0. The command may be a function of yours. What it prints is the reason that the learner sees, so it says in one line what it found, without the answer.',
  'Also given: `prints "TEXT" COMMAND ARGS...` passes if the command prints exactly that, and otherwise shows both. `eventually COMMAND ARGS...` tries for five seconds. So: `check "two are left" prints 2 count_them`.',
  "Every test file needs at least one check, and must reach its last line: do not call exit, and do not source the answer.",
  "Check effects, never the text of a script. Also check what a shortcut would change, and how the end was reached where the lesson is about that.",
  'A "rule" sees no word inside quotes, and no file but shell, SQL, YAML and Terraform. So it cannot be about a filter or a pattern that is given to a tool.',
  "A stub must parse and fail a check. Inside `if` or a function, use `:` as the stub.",
];

export const SCRIPT_EXAMPLE =
  "An example is one script that starts in an empty folder and stops at the first command that fails. Send the output of its setup to /dev/null, and print no date or random value.";

function isTestFile(path: string): boolean {
  return /[^/]\.test\.sh$/.test(path);
}

const testsIn = (files: SourceFile[]): SourceFile[] => files.filter(({ path }) => isTestFile(path));
const has = (files: SourceFile[], name: string): boolean => files.some(({ path }) => path === name);

async function test(files: SourceFile[], run: RunJobs): Promise<RunResult> {
  const tests = testsIn(files);
  if (tests.length === 0) return NO_TEST_FILE;
  const [result] = await run((has(files, BY_HAND_FILE) ? jobs.byHandJob : jobs.testJob)(files, tests));
  return readChecks(result, tests);
}

async function example(code: string, run: RunJobs): Promise<ExampleRun> {
  const [result] = await run(jobs.exampleJob({ path: EXAMPLE_FILE, content: code }));
  return exampleRun(result, steadyCommands);
}

function problems(files: SourceFile[], toolchain: Toolchain): string[] {
  const isByHand = has(files, BY_HAND_FILE);
  return [
    ...(isByHand && !has(files, SETUP_FILE) ? [`An exercise with ${BY_HAND_FILE} needs ${SETUP_FILE} too.`] : []),
    ...(isByHand && testsIn(files).length > 1
      ? ["An exercise that is done by hand has one test file. Join them."]
      : []),
    ...commandProblems(files, toolchain),
  ];
}

function asSetUp(files: SourceFile[]): SourceFile[] {
  const answer = files.find(({ path }) => path === BY_HAND_FILE)?.content ?? "";
  return files.map(({ path, content }) => ({
    path,
    content: path === SETUP_FILE ? `${content}\nset +e; cd "$HOME/../exercise"\n${answer}\n:\n` : content,
  }));
}

/** What the runtimes share whose exercises are judged by shell checks. */
export const BY_COMMANDS = {
  checker: "shell checks",
  languages: COMMAND_LANGUAGES,
  tools: [],
  packages: {},
  limits: ROOMY_LIMITS,
  isSlow: true,
  environment: jobs.ENVIRONMENT,
  byHand: {
    answerFile: BY_HAND_FILE,
    prepare: (files) => jobs.prepareJob(files, testsIn(files)),
    asSetUp,
    enter: jobs.ENTER,
    check: async (files, run) => readChecks((await run(jobs.checkJob(testsIn(files))))[0], testsIn(files)),
  },
  exampleFile: EXAMPLE_FILE,
  fence: "sh",
  testNames: "*.test.sh",
  isTestFile,
  suppliesFile: () => false,
  supportFiles: () => [],
  problems,
  test,
  example,
} satisfies Partial<Runtime>;

export function probeOf(wanted: string, command: string): SourceFile[] {
  const content = `check "passes" prints ${wanted} ${command}\ncheck "fails" prints other ${command}\n`;
  return [{ path: "probe.test.sh", content }];
}
