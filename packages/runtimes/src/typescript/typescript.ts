import { isDeepStrictEqual } from "node:util";
import type { ExampleRun, RunResult, SourceFile, Toolchain } from "@coursewright/contracts";
import type { Job, JobResult, RunJobs } from "../job.ts";
import { BUNDLER } from "../node/bundle.ts";
import { bundledTestJob, lacksBundledTools, readBundledTests } from "../node/bundled-tests.ts";
import { exampleJob, LINK_PACKAGES, testJob } from "../node/node-jobs.ts";
import { NODE_RULES } from "../node/node-rules.ts";
import { NODE_PROBE, ON_NODE, versionOfPackage } from "../node/on-node.ts";
import { isForOtherRunner, runnerPackages, withOtherRunners } from "../node/other-runners.ts";
import { jsonFile, PRACTICE_CONFIG, packageJson } from "../node/project-files.ts";
import { mayNotParse, NO_TEST_FILE, readExample, readTests } from "../node/read-results.ts";
import { testInOneProcess } from "../node/shared-process.ts";
import type { Runtime, TestOptions, Variant } from "../runtime.ts";
import { SandboxError } from "../sandbox-error.ts";
import { shorten } from "../shorten.ts";
import { BUNDLER_OPTIONS, checksTypes, needsBundler, runnerTypes } from "./dialect.ts";
import { disarmSuppressions } from "./disarm-suppressions.ts";
import { explainUnusedDirective } from "./explain-unused-directive.ts";

const tools = { "@types/node": "24.19.5", typescript: "7.1.2" };

const compilerOptions = {
  target: "es2024",
  lib: ["esnext"],
  module: "nodenext",
  types: ["node"],
  strict: true,
  erasableSyntaxOnly: true,
  verbatimModuleSyntax: true,
  allowImportingTsExtensions: true,
  noEmit: true,
  skipLibCheck: true,
};

/** The codes that the parser gives for text it cannot read. Other codes under 2000 are about code that parses. */
const PARSE_ERROR = /error TS(100[2359]|101[012]|1109|1110|112[6-9]|113[0-8]|116[01]|1185|143[45]|1472):/;
const MAX_COMPILER_ERRORS = 20;
const EXAMPLE_FILE = "example.ts";

export const PROBE_COMMAND = [
  "node_modules/typescript/bin/tsc",
  ...["--ignoreConfig", "--noEmit", "--allowImportingTsExtensions", "--skipLibCheck"],
  ...["--module", "nodenext", "--types", "node"],
];

const guide = [
  `Code is checked by TypeScript ${tools.typescript} and run directly by Node 24, as ES modules. Top-level await works.`,
  'Import your own files with their extension, as in `import { add } from "./add.ts"`, and import types with `import type`.',
  "Use only syntax that can be erased: no enum, no namespace with values, no constructor parameter properties, no decorators.",
  `The compiler options are fixed: ${JSON.stringify(compilerOptions)}. There are no DOM types.`,
  "Solution, tests and examples must all compile without an error. A stub should compile too, and fail a test.",
  "@ts-nocheck and @ts-ignore have no effect, and @ts-expect-error works only in tests and examples.",
  "Where the learner writes a type, the tests must misuse it under `// @ts-expect-error`, or `any` would pass. Misuse each field, parameter and result that the task gives a type, one to a line, in a function that is never called, and name the learner's type or function after the directive. A stub for such a type is `any`, which is meant to fail on those lines.",
  `The fixed tests cannot tell a derived type from a hand-written one, or an exhaustive switch from one that only throws. Where the task asks for either, keep the model in a given file of its own, and let the last test change it: copy the learner's files into a folder from \`mkdtempSync("probe-")\`, write a model there with one more field, value or variant, and a probe.ts that imports the learner's file, and compile it with \`spawnSync("node", ${JSON.stringify(PROBE_COMMAND)}.concat(probePath), { encoding: "utf8" })\`. Assert on the status, or on which file its stdout names, with a message that says what the learner's code failed to follow.`,
  `Only for a lesson on the compiler's options: gaps may stand in ${PRACTICE_CONFIG}, and a test or example may write sample programs to a folder and compile them with \`spawnSync("node", ["node_modules/typescript/bin/tsc", "-p", "${PRACTICE_CONFIG}"], { encoding: "utf8" })\`. In this version \`strict\` is on unless it is turned off, \`types\` is empty unless it is set, \`outDir\` needs \`rootDir\`, and naming files beside a tsconfig.json is an error.`,
  "Do not write package.json, tsconfig.json or a lock file. Import only `node:` modules and the course's packages.",
  "Tests are named *.test.ts and use `node:test` and `node:assert/strict`. Give each a name that says what it checks.",
  ...NODE_RULES,
].join("\n");

function supportFiles(toolchain: Toolchain): SourceFile[] {
  return [
    packageJson(toolchain, tools, { type: "module", scripts: { test: "tsc && node --test" } }),
    jsonFile("tsconfig.json", { compilerOptions }),
  ];
}

function isTestFile(path: string): boolean {
  return /[^/]\.test\.m?ts$/.test(path);
}

/** Starts the native compiler itself: the `tsc` command is a Node script that only finds it. */
function compileJob(files: SourceFile[], overrides: object = {}): Job {
  const sources = files.map((file) => `./${file.path}`).filter((path) => /\.[cm]?ts$/.test(path));
  const config = jsonFile("tsconfig.json", { compilerOptions: { ...compilerOptions, ...overrides }, files: sources });
  const compiler = '"$PACKAGES"/node_modules/@typescript/typescript-*/lib/tsc';
  return {
    files: [...files, config, jsonFile("package.json", { type: "module" })],
    script: `${LINK_PACKAGES}; set -- ${compiler}; GOMAXPROCS=2 exec "$1" --pretty false --singleThreaded`,
  };
}

function compilerErrors(compiled: Exclude<JobResult, { stopped: string }>): string[] {
  if (compiled.status === 0) return [];
  const errors = compiled.stdout
    .replace(/^(\.\.\/)+.*?\/(?=node_modules\/)/gm, "")
    .split(/\n(?=\S)/)
    .filter((entry) => /error TS\d+:/.test(entry));
  if (errors.length === 0) throw new SandboxError(`The compiler failed: ${shorten(compiled.stderr.trim(), 300)}`);
  const shown = errors.slice(0, MAX_COMPILER_ERRORS).map((entry) => shorten(entry.trimEnd(), 800));
  return errors.length > shown.length ? [...shown, `And ${errors.length - shown.length} more errors.`] : shown;
}

function disarmed(file: SourceFile): SourceFile {
  return disarmSuppressions(file, isTestFile(file.path));
}

function withCompilerErrors(result: RunResult, compiled: JobResult, files: SourceFile[]): RunResult {
  if ("stopped" in compiled) return { outcome: "limit", tests: [], diagnostics: [compiled.stopped] };
  const errors = compilerErrors(compiled).map((error) => explainUnusedDirective(error, files));
  if (errors.length === 0) return result;
  if (result.outcome === "syntax-error" || errors.some((error) => PARSE_ERROR.test(error))) {
    return { outcome: "syntax-error", tests: result.tests, diagnostics: errors };
  }
  // The learner's editor obeys the comment, and so shows no error where this does.
  const notes = files
    .filter((file) => file.content !== disarmed(file).content)
    .filter(({ path }) => errors.some((error) => error.startsWith(`${path}(`)))
    .map(({ path }) => `${path}: comments that suppress errors, such as @ts-ignore, have no effect here.`);
  return { outcome: "type-error", tests: result.tests, diagnostics: [...errors, ...notes, ...result.diagnostics] };
}

/** Other runners and bundlers check no types, so the compiler has a say only where the tests are about them. */
async function withTypesIfTested(result: RunResult, files: SourceFile[], run: RunJobs): Promise<RunResult> {
  const tests = files.filter((file) => isTestFile(file.path));
  if (result.outcome !== "passed" || !checksTypes(tests)) return result;
  const packages = runnerPackages(tests);
  const [compiled] = await run({
    ...compileJob([...files.map(disarmed), runnerTypes(packages)], BUNDLER_OPTIONS),
    packages,
  });
  return withCompilerErrors(result, compiled, files);
}

async function test(files: SourceFile[], run: RunJobs, { quick = false }: TestOptions): Promise<RunResult> {
  const tests = files.filter((file) => isTestFile(file.path));
  const testFiles = tests.map(({ path }) => path);
  if (tests.length === 0) return NO_TEST_FILE;
  if (tests.some(isForOtherRunner)) {
    const others = files.filter((file) => !tests.includes(file));
    const result = await withOtherRunners({ files, tests }, run, (own) => test([...others, ...own], run, { quick }));
    return withTypesIfTested(result, files, run);
  }
  if (needsBundler(files)) {
    const [tested] = await run(bundledTestJob(files, tests, quick));
    // A course's own toolchain lacks `packagesFor` these files, and the fixed rules then hold.
    if (!lacksBundledTools(tested)) return withTypesIfTested(readBundledTests(tested, tests, quick), files, run);
  }
  const compile = compileJob(files.map(disarmed));
  if (!quick) {
    const [compiled, tested] = await run(compile, testJob(files, testFiles));
    return withCompilerErrors(readTests(tested, testFiles), compiled, files);
  }
  const [tested] = await run(testJob(files, testFiles, { quick }));
  const result = readTests(tested, testFiles, quick);
  if (result.outcome !== "passed" && !mayNotParse(result)) return result;
  const [compiled] = await run(compile);
  return withCompilerErrors(result, compiled, files);
}

async function testTogether(variants: Variant[], run: RunJobs): Promise<(RunResult | undefined)[]> {
  const isForeign = ({ files }: Variant): boolean =>
    needsBundler(files) || files.some((file) => isTestFile(file.path) && isForOtherRunner(file));
  if (variants.some(isForeign)) return [];
  const results = await testInOneProcess(variants, isTestFile, run);
  for (const [index, { files }] of variants.entries()) {
    const result = results[index];
    if (!result || isDeepStrictEqual(files, variants.at(-1)?.files)) continue;
    if (result.outcome !== "passed" && !mayNotParse(result)) continue;
    const [compiled] = await run(compileJob(files.map(disarmed)));
    results[index] = withCompilerErrors(result, compiled, files);
  }
  return results;
}

async function example(code: string, run: RunJobs): Promise<ExampleRun> {
  const file = { path: EXAMPLE_FILE, content: code };
  const [compiled, ran] = await run(compileJob([disarmSuppressions(file, true)]), exampleJob(file));
  if ("stopped" in compiled) return { ok: false, output: compiled.stopped };
  const errors = compilerErrors(compiled);
  return errors.length > 0 ? { ok: false, output: errors.join("\n") } : readExample(ran);
}

export const typescript: Runtime = {
  name: "typescript",
  label: "TypeScript",
  purpose:
    "Checks TypeScript with the strict compiler and runs it on Node 24 with tests: types, the language, Node's own modules, servers over loopback, libraries, and `tsc` with the options of a tsconfig. It has no browser, and runs no enum, namespace or decorator. Packages are npm packages.",
  checker: "the compiler and Node's test runner",
  signs: { words: /\btypescript\b/i, fences: /^(ts|typescript)$/ },
  ...ON_NODE,
  packages: tools,
  packagesFor: (files) => (needsBundler(files) ? BUNDLER : {}),
  versionScripts: { TypeScript: versionOfPackage("typescript"), Node: "node --version" },
  probe: [{ path: "probe.test.ts", content: NODE_PROBE }],
  exampleFile: EXAMPLE_FILE,
  fence: "ts",
  guide,
  testNames: "*.test.ts or *.test.mts",
  isTestFile,
  supportFiles,
  test,
  testTogether,
  example,
};
