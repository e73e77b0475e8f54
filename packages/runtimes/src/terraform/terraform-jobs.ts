import { posix } from "node:path";
import type { SourceFile } from "@coursewright/contracts";
import type { Job } from "../job.ts";
import { shellWord } from "../shell-word.ts";
import { cloudUses, configurationOf, mockBlock } from "./providers.ts";
import { DROP_CHECKSUMS, UNATTENDED } from "./terraform-shell.ts";

/** The nearest folder with a configuration, from the test's own upwards. A folder named tests holds only helpers. */
function rootOf(folder: string, files: SourceFile[]): string {
  const isRoot =
    !/(^|\/)tests?$/.test(folder) && configurationOf(files).some(({ path }) => posix.dirname(path) === folder);
  return isRoot || folder === "." ? folder : rootOf(posix.dirname(folder), files);
}

function testFolder(folder: string, tests: string[], files: SourceFile[]): string {
  const root = rootOf(folder, files);
  const directory = shellWord(`-test-directory=${posix.relative(root, folder) || "tests"}`);
  const filters = tests.map((path) => shellWord(`-filter=${posix.relative(root, path)}`)).join(" ");
  return `(
printf '%s\\n' ${shellWord(JSON.stringify({ root }))}
cd ${shellWord(`./${root}`)} || exit
terraform init -backend=false -json ${directory} >.init || { cat .init; exit; }
${DROP_CHECKSUMS} && terraform test -json ${directory} ${filters}
)`;
}

export function testJob(files: SourceFile[], testFiles: string[]): Job {
  const folders = [...Map.groupBy(testFiles, (path) => posix.dirname(path))];
  return {
    files,
    script: UNATTENDED + folders.map(([folder, tests]) => testFolder(folder, tests, files)).join("\n"),
  };
}

/** Shows the plan. Only a test can mock a cloud provider, so there the plan is that of a test's one run. */
export function exampleJob(file: SourceFile): Job {
  const mocks = cloudUses([file]).map(mockBlock);
  const test = { path: "example.tftest.hcl", content: [...mocks, 'run "example" { command = plan }', ""].join("\n") };
  const script = `${UNATTENDED}
exec 2>&1
terraform init -backend=false -no-color >/dev/null && ${DROP_CHECKSUMS} &&
terraform ${mocks.length > 0 ? "test -verbose" : "plan"} -no-color`;
  return { files: mocks.length > 0 ? [file, test] : [file], script };
}
