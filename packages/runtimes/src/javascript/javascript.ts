import type { ExampleRun, RunResult, SourceFile } from "@coursewright/contracts";
import type { RunJobs } from "../job.ts";
import { BUNDLER, parseScript, refusal } from "../node/bundle.ts";
import { bundledTestJob, importsLoosely, readBundledTests } from "../node/bundled-tests.ts";
import { exampleJob, testJob } from "../node/node-jobs.ts";
import { NODE_RULES } from "../node/node-rules.ts";
import { NODE_PROBE, ON_NODE } from "../node/on-node.ts";
import { withOtherRunners } from "../node/other-runners.ts";
import { packageJson } from "../node/project-files.ts";
import { mayNotParse, NO_TEST_FILE, readExample, readTests } from "../node/read-results.ts";
import type { Runtime, TestOptions } from "../runtime.ts";

const EXAMPLE_FILE = "example.js";

const guide = [
  "Code is JavaScript, run directly by Node 24. There is no DOM.",
  "Write ES modules, where top-level await works. CommonJS runs too: use it only in a lesson about it.",
  'Import your own files with their extension, as in `import { add } from "./add.js"`.',
  "A stub must parse and keep every export, and fail a test.",
  "Do not write package.json or a lock file. Import only `node:` modules and the course's packages.",
  "Tests are named *.test.js and use `node:test` and `node:assert/strict`. Give each a name that says what it checks.",
  ...NODE_RULES,
].join("\n");

function isTestFile(path: string): boolean {
  return /[^/]\.test\.m?js$/.test(path);
}

async function test(files: SourceFile[], run: RunJobs, { quick = false }: TestOptions): Promise<RunResult> {
  const tests = files.filter((file) => isTestFile(file.path));
  if (tests.length === 0) return NO_TEST_FILE;
  return withOtherRunners({ files, tests }, run, (own) => testInNode(files, own, run, quick));
}

async function testInNode(files: SourceFile[], tests: SourceFile[], run: RunJobs, quick: boolean): Promise<RunResult> {
  const sources = files.filter((file) => /\.[cm]?js$/.test(file.path));
  // The tests decide, so that a learner's own import is held to Node's rules.
  if (importsLoosely(tests, files)) {
    const [tested] = await run(bundledTestJob(files, tests, quick));
    return readBundledTests(tested, tests, quick);
  }
  const testFiles = tests.map((file) => file.path);
  const [tested] = await run(testJob(files, testFiles, { quick, detectModules: true }));
  const result = readTests(tested, testFiles, quick);
  if (!mayNotParse(result)) return result;
  // Node throws a SyntaxError for a missing export and for bad JSON too, and does not say where a module has one.
  const [parsed] = await run({ files: sources, script: parseScript(sources.map((file) => file.path)) });
  return refusal(parsed) ?? result;
}

async function example(code: string, run: RunJobs): Promise<ExampleRun> {
  const [ran] = await run(exampleJob({ path: EXAMPLE_FILE, content: code }, { detectModules: true }));
  return readExample(ran);
}

export const javascript: Runtime = {
  name: "javascript",
  label: "JavaScript",
  purpose:
    "Runs plain JavaScript on Node 24 with tests: the language, Node's own modules, servers and libraries, but no browser. Packages are npm packages.",
  checker: "Node's test runner",
  signs: { words: /\b(javascript|node(\.?js)?)\b/i, fences: /^(js|javascript|[mc]js)$/ },
  ...ON_NODE,
  packages: BUNDLER,
  versionScripts: { Node: "node --version" },
  probe: [{ path: "probe.test.js", content: NODE_PROBE }],
  exampleFile: EXAMPLE_FILE,
  fence: "js",
  guide,
  testNames: "*.test.js or *.test.mjs",
  isTestFile,
  supportFiles: (toolchain) => [
    packageJson(toolchain, {}, { scripts: { test: "node --disable-warning=MODULE_TYPELESS_PACKAGE_JSON --test" } }),
  ],
  test,
  example,
};
