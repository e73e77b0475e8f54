import type { RunResult, SourceFile, TestResult } from "@coursewright/contracts";
import { z } from "zod";
import type { Job, JobResult, Packages, RunJobs } from "../job.ts";
import { finishedRun, jsonLines, mergeResults, runResult, SKIPPED } from "../run-result.ts";
import { shellWord } from "../shell-word.ts";
import { jsonFile } from "./project-files.ts";

interface Runner {
  packages: Packages;
  /** More of them, for tests that need a page. */
  forDom: Packages;
  files(tests: string[], dom: boolean): SourceFile[];
  /** It writes its results to .results.json. */
  command: string;
}

const NAMES_VITEST = /(?:from|require\()\s*["']vitest["']|\bvi\.\w+\(/;
const NAMES_JEST = /(?:from|require\()\s*["']@jest\/globals["']/;
const RUNNER_CALL = /(?:^|;)[ \t]*x?(?:describe|it|test)(?:\.\w+)*\s*[(`]/m;
/** Exercises use `xtest` and its kin to reveal tests one at a time, so they count. */
const HELD_BACK = /^([ \t]*)x(test|it|describe)(?=\s*[(.])/gm;
const PARSE_ERROR = /SyntaxError|PARSE_ERROR|Transform failed|Failed to parse source|unexpected token/i;

const vitest: Runner = {
  packages: { vitest: "5.1.2" },
  forDom: {},
  files: (include, dom) => [
    {
      path: ".vitest.config.mjs",
      content: `export default ${JSON.stringify({
        cacheDir: ".vite",
        // The packages lie outside the exercise's folder.
        server: { fs: { strict: false } },
        oxc: { jsx: { runtime: "automatic" } },
        test: {
          ...{ include: ["**/*.test.*"], globals: true, allowOnly: false, maxWorkers: 1, pool: "forks" },
          ...(dom && { environment: "jsdom", setupFiles: ["@testing-library/jest-dom/vitest"] }),
          exclude: ["node_modules/**"],
          passWithNoTests: include.length === 0,
        },
      })};`,
    },
  ],
  command:
    "node node_modules/vitest/vitest.mjs run --config .vitest.config.mjs --configLoader native --reporter json --outputFile .results.json",
};

const jest: Runner = {
  packages: {
    jest: "30.5.2",
    "@babel/plugin-transform-modules-commonjs": "7.29.17",
    "@babel/preset-react": "7.29.17",
    "@babel/preset-typescript": "7.29.17",
  },
  forDom: { "jest-environment-jsdom": "30.5.2" },
  files: (_, dom) => [
    jsonFile(".jest.json", {
      testRegex: "\\.test\\.[cm]?[jt]sx?$",
      moduleFileExtensions: ["js", "mjs", "cjs", "jsx", "ts", "mts", "cts", "tsx", "json"],
      moduleNameMapper: { "\\.(css|svg)$": "<rootDir>/.nothing.js", "^(\\.\\.?/.*)\\.js$": "$1" },
      transform: {
        "\\.[cm]?[jt]sx?$": [
          "babel-jest",
          {
            presets: ["@babel/preset-typescript", ["@babel/preset-react", { runtime: "automatic" }]],
            plugins: ["@babel/plugin-transform-modules-commonjs"],
          },
        ],
      },
      ...(dom && { testEnvironment: "jsdom", setupFilesAfterEnv: ["@testing-library/jest-dom"] }),
    }),
    { path: ".nothing.js", content: "" },
  ],
  command:
    "node node_modules/jest/bin/jest.js --config .jest.json --runInBand --forceExit --no-watchman --reporters summary --json --outputFile .results.json",
};

function runnerOf({ content }: SourceFile): Runner | undefined {
  if (NAMES_VITEST.test(content)) return vitest;
  return NAMES_JEST.test(content) || (!/["']node:test["']/.test(content) && RUNNER_CALL.test(content))
    ? jest
    : undefined;
}

/** True for a test that was written for Vitest or Jest. */
export function isForOtherRunner(test: SourceFile): boolean {
  return runnerOf(test) !== undefined;
}

/** What the compiler needs to know the runners' own types. */
export function runnerPackages(tests: SourceFile[]): Packages {
  return Object.assign({}, ...tests.map((test) => runnerOf(test)?.packages));
}

/** Both runners write this. */
const Report = z.object({
  testResults: z.array(
    z.object({
      name: z.string(),
      status: z.string(),
      message: z.string().default(""),
      assertionResults: z.array(
        z.object({
          ancestorTitles: z.array(z.string()),
          title: z.string(),
          status: z.string(),
          failureMessages: z.array(z.string()).nullish(),
        }),
      ),
    }),
  ),
});

/** Of the stack, only the first place in the exercise's own files stays. */
function withPlace(text: string): string {
  const [said = ""] = text.split(/\n\s+at /);
  const place = /\n\s+at (?:.*[ (])?((?!node_modules|node:|\/)[^\s():]+:\d+):\d+/.exec(text)?.[1];
  return `${said
    .replace(/^Error: /, "")
    .replace(/\n+/g, "\n")
    .trim()}${place ? `\nAt ${place}` : ""}`;
}

function readReport(result: JobResult, paths: string[]): RunResult {
  if ("stopped" in result) return runResult("limit", [], [result.stopped]);
  const files = jsonLines(result.stdout, Report)[0]?.testResults.sort((a, b) => (a.name < b.name ? -1 : 1));
  if (!files) return runResult("crashed", [], ["The process ended before its tests finished. Look for process.exit."]);
  const tests = files
    .flatMap(({ assertionResults }) => assertionResults)
    .filter(({ status }) => status === "passed" || status === "failed")
    .map(
      ({ ancestorTitles, title, status, failureMessages }): TestResult => ({
        name: [...ancestorTitles, title].join(" > "),
        passed: status === "passed",
        message: (failureMessages ?? []).map(withPlace).join("\n"),
      }),
    );
  const isEmpty = (message: string): boolean => /No test suite found|must contain at least one test/.test(message);
  const broken = files
    .filter(({ status, message }) => status === "failed" && !isEmpty(message))
    .filter(({ assertionResults }) => !assertionResults.some(({ status }) => status === "failed"))
    .map(({ name, message }) => `${name}: ${withPlace(message.replace(/^[\s\S]*\n\s*Details:\n/, ""))}`);
  if (broken.length > 0)
    return runResult(broken.some((text) => PARSE_ERROR.test(text)) ? "syntax-error" : "crashed", tests, broken);
  const ran = (path: string): string[] =>
    files.filter(({ name }) => name === path).flatMap((file) => file.assertionResults.map(({ status }) => status));
  const empty = paths.filter((path) => !ran(path).some((status) => status === "passed" || status === "failed"));
  const finished = finishedRun(tests, empty, empty.some((path) => ran(path).length > 0) ? [SKIPPED] : []);
  // Vitest reports an error that no test caught only by its exit code.
  return finished.outcome === "passed" && result.status !== 0
    ? runResult("crashed", tests, ["An error was thrown outside every test."])
    : finished;
}

function jobFor(runner: Runner, files: SourceFile[], tests: SourceFile[], dom: boolean): Job {
  const paths = tests.map(({ path }) => path);
  const revealed = tests.map(({ path, content }) => ({ path, content: content.replace(HELD_BACK, "$1$2") }));
  return {
    files: [...files, ...revealed, jsonFile("package.json", {}), ...runner.files(paths, dom)],
    packages: { ...runner.packages, ...(dom && runner.forDom) },
    script: `ln -s "$PACKAGES/node_modules" node_modules; ${runner.command} ${paths.map(shellWord).join(" ")} >.printed 2>&1
status=$?; cat .results.json 2>/dev/null; exit $status`,
  };
}

/** Tests that were written for Vitest or Jest are run by that tool, and the others by `usual`. */
export async function withOtherRunners(
  { files, tests, dom = false }: { files: SourceFile[]; tests: SourceFile[]; dom?: boolean },
  run: RunJobs,
  usual: (tests: SourceFile[]) => Promise<RunResult>,
): Promise<RunResult> {
  if (!tests.some(isForOtherRunner)) return usual(tests);
  const others = files.filter((file) => !tests.includes(file));
  const results: RunResult[] = [];
  for (const [runner, own] of Map.groupBy(tests, runnerOf)) {
    const paths = own.map(({ path }) => path);
    results.push(runner ? readReport((await run(jobFor(runner, others, own, dom)))[0], paths) : await usual(own));
  }
  return mergeResults(results);
}
