import type { SourceFile } from "@coursewright/contracts";
import type { Job } from "../job.ts";
import { shellWord } from "../shell-word.ts";
import { TERRAFORM_SETUP, UNATTENDED } from "../terraform/terraform-shell.ts";
import { HARNESS, RECORD } from "./harness.ts";

/** Makes the state of an exercise that is done by hand. */
export const SETUP_FILE = "setup.sh";
/** What a person would type to solve it. */
export const BY_HAND_FILE = "by-hand.sh";

/** `$REMOTES` stands in for a team's git server. */
export const ENVIRONMENT = `[ ! -x "$TOOLS/bin/terraform" ] || { ${TERRAFORM_SETUP} }
top=$HOME
export REMOTES=$top/.remotes GIT_CONFIG_NOSYSTEM=1 GIT_CONFIG_COUNT=1
export GIT_CONFIG_KEY_0="url.file://$REMOTES/.insteadOf" GIT_CONFIG_VALUE_0=https://git.example.com/
`;

export const ENTER = 'HOME=$top/.home && cd "$top/exercise"';

/** One author and one date make commit ids the same on every run. */
const IN_A_JOB = `${UNATTENDED}
export TF_CLI_ARGS=-no-color GIT_EDITOR=true GIT_PAGER=cat GIT_TERMINAL_PROMPT=0
export GIT_AUTHOR_DATE=2025-01-01T12:00:00Z GIT_COMMITTER_DATE=2025-01-01T12:00:00Z
fresh() {
  cd "$top" && { [ ! -d exercise ] || chmod -R u+rwX exercise; } && rm -rf exercise .home .remotes && mkdir .home .remotes &&
  mkdir -p .source && cp -R .source exercise && cp .gitconfig .home && ${ENTER} &&
  find . -name '*.sh' -exec chmod +x {} +
}
`;

const GIT_CONFIG = `[user]
name = Learner
email = learner@example.com
[init]
defaultBranch = main
[advice]
detachedHead = false
[protocol "file"]
allow = always
`;

function shellOf({ content }: SourceFile): string {
  return /^#!.*\bbash\b/.test(content) ? '"$(command -v bash || echo sh)"' : "sh";
}

/** `shown` are copied to where the commands run. `hidden` are only run there. */
function job(shown: SourceFile[], hidden: SourceFile[], lines: string[]): Job {
  const under = (folder: string, files: SourceFile[]): SourceFile[] =>
    files.map((file) => ({ ...file, path: `${folder}/${file.path}` }));
  return {
    files: [...under(".source", shown), ...under(".hidden", hidden), { path: ".gitconfig", content: GIT_CONFIG }],
    script: [IN_A_JOB, `harness=${shellWord(HARNESS)}`, ...lines].join("\n"),
  };
}

function parse(file: SourceFile, folder: string): string {
  return `said=$(cd ${folder} && ${shellOf(file)} -n ${shellWord(`./${file.path}`)} 2>&1) || { printf '${RECORD}syntax\\n%s\\n' "$said"; exit; }`;
}

function runHidden(file: SourceFile, flags = "-c"): string {
  return `${shellOf(file)} ${flags} "$(cat "$top/.hidden/"${shellWord(file.path)})" ${shellWord(file.path)}`;
}

/** Output goes to a file, which a command left in the background cannot hold open. */
function runTest(file: SourceFile, before: string, script: string): string {
  return `
printf '${RECORD}file %s\\n' ${shellWord(file.path)}
: >"$top/.records" && ${before} || exit
LEARN_RECORDS=$top/.records LEARN_OUTPUT=$top/.output ${shellOf(file)} -c "$harness" ${script} >"$top/.output" 2>&1
status=$?
cat "$top/.records"
printf '${RECORD}exit %s\\n' $status
cat "$top/.output"`;
}

/** Each test file starts from its own clean copy of the folder. */
export function testJob(files: SourceFile[], tests: SourceFile[]): Job {
  const scripts = files.filter(({ path }) => path.endsWith(".sh"));
  const runs = tests.map((test) => runTest(test, "fresh", shellWord(`./${test.path}`)));
  return job(files, [], [...scripts.map((script) => parse(script, ".source")), ...runs]);
}

export function exampleJob(file: SourceFile): Job {
  return job([], [file], [`fresh && ${runHidden(file, "-ec")} 2>&1`]);
}

/** The scripts of an exercise that is done by hand, and the files that the learner starts among. */
function apart(
  files: SourceFile[],
  tests: SourceFile[],
): { shown: SourceFile[]; setUp: SourceFile; answer: SourceFile } {
  const named = (path: string): SourceFile => files.find((file) => file.path === path) ?? { path, content: "" };
  const [setUp, answer] = [named(SETUP_FILE), named(BY_HAND_FILE)];
  return { shown: files.filter((file) => ![setUp, answer, ...tests].includes(file)), setUp, answer };
}

function setUpLine(setUp: SourceFile): string {
  return `fresh && ${runHidden(setUp, "-ec")} >"$top/.output" 2>&1 || { printf '${RECORD}setup\\n'; tail -n 15 "$top/.output"; exit 1; }`;
}

function judge(test: SourceFile): string {
  return runTest(test, ENTER, `"$top/.hidden/"${shellWord(test.path)}`);
}

export function prepareJob(files: SourceFile[], tests: SourceFile[]): Job {
  const { shown, setUp } = apart(files, tests);
  return job(shown, [setUp], [setUpLine(setUp), 'cd "$top" && rm -rf .source .hidden .output']);
}

/** The set-up, then the commands as if they were typed, then the checks. */
export function byHandJob(files: SourceFile[], tests: SourceFile[]): Job {
  const { shown, setUp, answer } = apart(files, tests);
  const hidden = [setUp, answer, ...tests];
  return job(shown, hidden, [
    ...hidden.map((script) => parse(script, ".hidden")),
    setUpLine(setUp),
    `${runHidden(answer)} >"$top/.typed" 2>&1; cat "$top/.typed" >&2`,
    ...tests.map(judge),
  ]);
}

/** For a job that starts in a copy of the learner's state. */
export function checkJob(tests: SourceFile[]): Job {
  return job([], tests, tests.map(judge));
}
