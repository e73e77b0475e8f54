import type { RunResult, SourceFile } from "@coursewright/contracts";
import type { Job } from "../../isolation/isolation.ts";
import type { JobResult } from "../runtime.ts";
import { BUNDLER, bundleScript, refusal } from "./bundle.ts";
import { JEST_GLOBALS, JEST_PACKAGES } from "./jest-globals.ts";
import { testJob } from "./node-jobs.ts";
import { readTests } from "./read-results.ts";

/** What it takes to run files that were written for a bundler, Jest or Vitest. */
export const BUNDLED_TOOLS = { ...BUNDLER, ...JEST_PACKAGES };

const NO_TOOLS = "\u001eno bundler";
const REQUIRE_TOOLS = `for tool in ${Object.keys(BUNDLED_TOOLS).join(" ")}; do [ -d "node_modules/$tool" ] || { printf '${NO_TOOLS}'; exit; }; done`;

const RUNNER_IMPORT = /(?:from|require\()\s*["'](?:vitest|@jest\/globals)["']/;
const RUNNER_CALL = /(?:^|;)[ \t]*x?(?:describe|it|test)(?:\.\w+)*\s*[(`]/m;
const RELATIVE_IMPORT = /\b(?:from|import)\s*\(?\s*["'](\.\.?(?:\/[^"'\n]*)?)["']/g;

const GLOBALS: SourceFile = { path: ".jest-globals.mjs", content: JEST_GLOBALS };
const RUNNER: SourceFile = { path: ".jest-module.cjs", content: "module.exports = globalThis.__jest;\n" };
const MATCHERS: SourceFile = {
  path: ".jest-dom.cjs",
  content: 'expect.extend(require("@testing-library/jest-dom/matchers"));\n',
};
const ALIASES = Object.fromEntries(
  [
    "vitest",
    "@jest/globals",
    ...["vitest", "jest-globals", "extend-expect"].map((name) => `@testing-library/jest-dom/${name}`),
  ].map((name) => [name, RUNNER.path]),
);

export function isForJest({ content }: SourceFile): boolean {
  return RUNNER_IMPORT.test(content) || (!/["']node:test["']/.test(content) && RUNNER_CALL.test(content));
}

/** True if a source imports one of the files by less than its real name, as in "./add", or "./add.js" for add.ts. */
export function importsLoosely(sources: SourceFile[], files: SourceFile[]): boolean {
  const pathOf = (path: string, from = ""): string => new URL(path, `file:///${from}`).pathname;
  const stemOf = (path: string): string => path.replace(/\.[cm]?[jt]sx?$|\.json$/, "").replace(/\/(index)?$/, "");
  const paths = new Set(files.map(({ path }) => pathOf(`./${path}`)));
  const stems = new Set(paths.values().map(stemOf));
  // A name that fits no file at all is no sign: it may stand in a program that a test writes.
  const isLoose = (path: string): boolean => !paths.has(path) && stems.has(stemOf(path));
  return sources.some(({ path, content }) =>
    [...content.matchAll(RELATIVE_IMPORT)].some(([, name = ""]) => isLoose(pathOf(name, path))),
  );
}

export function bundledTestJob(files: SourceFile[], tests: SourceFile[], quick: boolean, dom?: SourceFile): Job {
  const paths = tests.map((file) => file.path);
  const jest = tests.some(isForJest) ? [GLOBALS, ...(dom ? [MATCHERS] : [])] : [];
  const build = `${REQUIRE_TOOLS}; ${bundleScript(paths, ALIASES)}`;
  return testJob([...files, RUNNER], paths, {
    quick,
    build,
    detectModules: true,
    preload: dom ? [dom, ...jest] : jest,
  });
}

export function lacksBundledTools(result: JobResult): boolean {
  return "stdout" in result && result.stdout === NO_TOOLS;
}

export function readBundledTests(result: JobResult, tests: SourceFile[], quick: boolean): RunResult {
  const paths = tests.map((file) => file.path);
  return refusal(result) ?? readTests(result, paths, quick);
}
