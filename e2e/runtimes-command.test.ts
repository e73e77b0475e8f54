import type { RunResult, SourceFile, Toolchain } from "@coursewright/contracts";
import { verifyExercise } from "@coursewright/exercises";
import { testSandbox } from "@coursewright/testkit/sandbox";
import { expect, test } from "vitest";
import { folder, pinnedModule, renamed } from "./runtimes-samples.ts";

const sandbox = testSandbox("bubblewrap");
const toolchain: Toolchain = { runtime: "command", packages: {} };

function run(files: SourceFile[]): Promise<RunResult> {
  return sandbox.session(toolchain, (session) => session.test(files));
}

test.for([
  ["terraform state mv terraform_data.old terraform_data.new", [true, true]],
  ["# terraform state mv terraform_data.old terraform_data.new", [false, true]],
  ["terraform apply -auto-approve", [true, false]],
] as const)("a rename is judged by its effect: %s", async ([answer, passed]) => {
  const result = await run(renamed(answer));
  expect(result.tests.map((one) => one.passed)).toEqual(passed);
  expect(await run(renamed(answer))).toEqual(result);
});

test("a check that fails in silence shows what was printed before it, and nothing of a later scene", async () => {
  const script = 'echo "first scene"\ncheck "one" false\necho "second scene"\ncheck "two" sh -c "echo own; false"\n';
  const { tests } = await run([{ path: "a.test.sh", content: script }]);
  expect(tests.map(({ message }) => message)).toEqual(["first scene", "own"]);
});

test("a command that a step leaves out is missed at that step, though a later one repeats it", async () => {
  const steps = ["one", "two"].map((word, index) => ({ word, name: `step-${index + 1}` }));
  const exercise = {
    files: folder({
      "setup.sh": "touch draft live\n",
      "by-hand.sh": steps
        .map(({ word, name }) => `# <gap ${name}>\necho ${word} >>draft\ncp draft live\n# </gap>\n`)
        .join(""),
    }),
    tests: folder({
      "a.test.sh": steps.map(({ word, name }) => `check "${name}: it is live" grep ${word} live\n`).join(""),
    }),
    gaps: steps.map(({ name }) => ({ name, instruction: "Publish it.", stub: ":", wrong: [] })),
  };
  const { wrong } = await sandbox.session(toolchain, (session) => verifyExercise(session, exercise, toolchain));
  const uncopied = wrong.filter(({ kind, change }) => kind === "command-not-run" && change.includes("cp draft"));
  expect(uncopied.map(({ gap, result }) => `${gap} ${result.outcome}`).sort()).toEqual([
    "step-1 failed",
    "step-2 failed",
  ]);
});

test("a module is pinned with ?ref= on a local repository", async () => {
  expect((await run(pinnedModule("?ref=v1.0.0"))).outcome).toBe("passed");
  expect((await run(pinnedModule(""))).outcome).toBe("failed");
});

test("a repository under $REMOTES is served at an https address, to git and to Terraform", async () => {
  const script = `git init -q --bare "$REMOTES/team/net.git"
git init -q net && cd net && echo 'output "v" { value = 1 }' >main.tf && git add . && git commit -qm one && git tag v1.0.0
git push -q https://git.example.com/team/net.git v1.0.0 && cd ..
echo 'module "net" { source = "git::https://git.example.com/team/net.git?ref=v1.0.0" }' >main.tf
terraform init >/dev/null && cat .terraform/modules/net/main.tf`;
  expect(await sandbox.session(toolchain, (session) => session.example(script))).toEqual({
    ok: true,
    output: 'output "v" { value = 1 }',
  });
});

test.for([
  ["an empty test", "", "no-tests"],
  ["a test that only exits", "#!/bin/sh\nset -e\necho ok then >/dev/null\nexit 0", "no-tests"],
  ["checks that never run", 'if false; then\n  check "a" true\nfi', "no-tests"],
  ["an exit before the last check", 'check "a" true\nexit 0\ncheck "b" false', "failed"],
  ["a check with no command", 'check "a"', "failed"],
  ["a check of a function, under set -eu", 'set -eu\nf() { ./answer.sh; test -f made; }\ncheck "a" f', "passed"],
  ["a script that does not parse", "if true; then", "syntax-error"],
  ["a plain script that passes", 'cd "$(dirname "$0")"\nsh answer.sh\ntest -f made', "passed"],
  ["a plain script that fails", "test -f made", "failed"],
  ["TAP with a failure and exit code 0", "echo 'ok 1 - a'; echo 'not ok 2 - b'", "failed"],
  ["a bash script with its own check", '#!/bin/bash\ncheck() { [[ $2 == 1 ]]; }\ncheck "a" 1', "passed"],
] as const)("%s", async ([, script, outcome]) => {
  expect((await run(folder({ "answer.sh": "touch made", "a.test.sh": script }))).outcome).toBe(outcome);
});

test("each test file starts from clean files", async () => {
  const script = 'check "clean" mkdir made';
  expect(await run(folder({ "a.test.sh": script, "b.test.sh": script }))).toMatchObject({
    outcome: "passed",
    tests: { length: 2 },
  });
});

test("a git example prints the same commit every time, and a failing command ends an example", async () => {
  await sandbox.session(toolchain, async (session) => {
    const code = "git init -q\ngit commit -q --allow-empty -m First\ngit log\ngit status -s";
    const first = await session.example(code);
    expect(first).toEqual({
      ok: true,
      output: expect.stringMatching(/^commit \w{40}\n.*Jan 1 12:00:00 2025.*First$/s),
    });
    expect(await session.example(code)).toEqual(first);
    expect(await session.example("echo a\nfalse\necho b")).toEqual({ ok: false, output: "a\nExited with code 1." });
  });
});

test("a toolchain that names its tools gets those, and no Terraform", async () => {
  const tools = { git: "" };
  expect(await sandbox.toolVersions({ ...toolchain, tools })).toEqual([
    { tool: "Git", version: expect.stringMatching(/^2\./) },
  ]);
  const found = await sandbox.session({ ...toolchain, tools }, (session) =>
    session.example("command -v terraform || command -v git"),
  );
  expect(found.output).toBe("bin/git");
});
