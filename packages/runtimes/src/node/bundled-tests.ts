import type { RunResult, SourceFile } from "@coursewright/contracts";
import type { Job, JobResult } from "../job.ts";
import { bundleScript, refusal } from "./bundle.ts";
import { testJob } from "./node-jobs.ts";
import { readTests } from "./read-results.ts";

const NO_TOOLS = "\u001eno bundler";
const REQUIRE_TOOLS = `[ -d node_modules/esbuild ] || { printf '${NO_TOOLS}'; exit; }`;
const RELATIVE_IMPORT = /\b(?:from|import)\s*\(?\s*["'](\.\.?(?:\/[^"'\n]*)?)["']/g;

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
  const build = `${REQUIRE_TOOLS}; ${bundleScript(paths)}`;
  return testJob(files, paths, { quick, build, detectModules: true, preload: dom ? [dom] : [] });
}

export function lacksBundledTools(result: JobResult): boolean {
  return "stdout" in result && result.stdout === NO_TOOLS;
}

export function readBundledTests(result: JobResult, tests: SourceFile[], quick: boolean): RunResult {
  const paths = tests.map((file) => file.path);
  return refusal(result) ?? readTests(result, paths, quick);
}
