import type { SourceFile } from "@coursewright/contracts";
import type { Job } from "../../isolation/isolation.ts";
import { shellWord } from "../shell-word.ts";
import { TERRAFORM_SETUP } from "../terraform/terraform-shell.ts";

/** Starts each record of a job's output. A record is a line of words, then text. */
export const RECORD = "\u001e";
/** The programs that a machine may lack. */
const OPTIONAL_TOOLS = ["terraform", "git"] as const;

/** One author and one date make commit ids the same on every run. `$REMOTES` stands in for a team's git server. */
const SETUP = `${TERRAFORM_SETUP}
export TF_CLI_ARGS=-no-color GIT_CONFIG_NOSYSTEM=1 GIT_EDITOR=true GIT_PAGER=cat GIT_TERMINAL_PROMPT=0
export GIT_AUTHOR_DATE=2025-01-01T12:00:00Z GIT_COMMITTER_DATE=2025-01-01T12:00:00Z
top=$PWD
export REMOTES=$top/.remotes
fresh() {
  cd "$top" && { [ ! -d exercise ] || chmod -R u+rwX exercise; } && rm -rf exercise .home .remotes && mkdir .home .remotes &&
  cp -R .source exercise && cp .gitconfig .home &&
  printf '[url "file://%s/"]\\ninsteadOf = https://git.example.com/\\n' "$REMOTES" >>.home/.gitconfig &&
  HOME=$top/.home && cd exercise &&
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

/** These lines come in no fixed order. */
const TERRAFORM_PROGRESS = "^[^ ]+: ([A-Z][a-z]+ing( state)?[.]{3}|[A-Z][a-z]+ complete)";

/** Read by the test's own shell, so that a check can be one of its functions. `$0` is the test.
 * A check that fails in silence shows what was printed just before it: what comes later is of another scene. */
const HARNESS = `
check() {
  check_name=$1
  shift
  if [ $# -gt 0 ] && check_output=$("$@" 2>&1); then
    printf '${RECORD}pass %s\\n' "$check_name"
  else
    printf '${RECORD}fail %s\\n' "$check_name"
    if [ -n "\${check_output:-}" ]; then printf '%s\\n' "$check_output" | tail -n 25
    else grep -Ev '${TERRAFORM_PROGRESS}' "$LEARN_OUTPUT" | tail -n 15
    fi
  fi >>"$LEARN_RECORDS"
}
. "$0"
check_status=$?
printf '${RECORD}end\\n' >>"$LEARN_RECORDS"
exit $check_status
`;

function shellOf({ content }: SourceFile): string {
  return /^#!.*\bbash\b/.test(content) ? '"$(command -v bash || echo sh)"' : "sh";
}

function job(files: SourceFile[], lines: string[]): Job {
  const scripts = files
    .filter(({ path }) => path.endsWith(".sh"))
    .map(({ content }) => content.replace(/^\s*#.*/gm, ""));
  const needed = OPTIONAL_TOOLS.filter((tool) =>
    scripts.some((code) => new RegExp(`(^|[\\s(;|&])${tool} `).test(code)),
  );
  const present = needed.map(
    (tool) => `command -v ${tool} >/dev/null || { printf '${RECORD}missing ${tool}\\n'; exit; }`,
  );
  return {
    files: [
      ...files.map((file) => ({ ...file, path: `.source/${file.path}` })),
      { path: ".gitconfig", content: GIT_CONFIG },
    ],
    script: [SETUP, ...present, ...lines].join("\n"),
  };
}

function parse(file: SourceFile): string {
  return `said=$(cd .source && ${shellOf(file)} -n ${shellWord(`./${file.path}`)} 2>&1) || { printf '${RECORD}syntax\\n%s\\n' "$said"; exit; }`;
}

/** Output goes to a file, which a command left in the background cannot hold open. */
function runTest(file: SourceFile): string {
  return `
printf '${RECORD}file %s\\n' ${shellWord(file.path)}
fresh && : >"$top/.records" || exit
LEARN_RECORDS=$top/.records LEARN_OUTPUT=$top/.output ${shellOf(file)} -c "$harness" ${shellWord(`./${file.path}`)} >"$top/.output" 2>&1
status=$?
cat "$top/.records"
printf '${RECORD}exit %s\\n' $status
cat "$top/.output"`;
}

/** Each test file starts from its own clean copy of the folder. */
export function testJob(files: SourceFile[], tests: SourceFile[]): Job {
  const scripts = files.filter(({ path }) => path.endsWith(".sh"));
  return job(files, [`harness=${shellWord(HARNESS)}`, ...scripts.map(parse), ...tests.map(runTest)]);
}

export function exampleJob(file: SourceFile): Job {
  const hidden = `"$top/.source/"${shellWord(file.path)}`;
  return job(
    [file],
    [`fresh && rm ${shellWord(file.path)} && ${shellOf(file)} -ec "$(cat ${hidden})" ${shellWord(file.path)} 2>&1`],
  );
}
