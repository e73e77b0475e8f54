import type { RunResult } from "@coursewright/contracts";
import type { JobResult, RunJobs } from "../job.ts";
import type { Variant } from "../runtime.ts";
import { testJob } from "./node-jobs.ts";
import { readTests } from "./read-results.ts";

const ENTRY = "variants.mjs";
const DID_NOT_LOAD = "did not load";
/** The harness's record of an error that a test raised after it ended. Node names the test's file, and so its variant. */
const LATE_ERROR = /^\{"file":"[^"]*","type":"crash".* at (\d+)\/\S+ generated asynchronous activity .*\n/gm;

/** Each variant is a suite, in a folder of its own, so its modules are its own and only the packages are shared. */
function entryOf(suites: (Omit<Variant, "files"> & { files: string[] })[]): string {
  return `
import { symlinkSync } from "node:fs";
import { test } from "node:test";
const root = process.cwd();
for (const [index, { files, quick, skip = [] }] of ${JSON.stringify(suites)}.entries()) {
  const folder = root + "/" + index;
  // A test may start the compiler by its path.
  symlinkSync(root + "/node_modules", folder + "/node_modules");
  const loaded = Promise.withResolvers();
  test.describe(String(index), async () => {
    test.before(() => process.chdir(folder));
    let hasFailed = false;
    const isSkipped = ({ fullName }) => skip.includes(fullName.slice((index + " > ").length));
    test.beforeEach((each) => {
      if ((quick && hasFailed) || isSkipped(each)) throw new Error("Not run.");
    });
    test.afterEach((each) => void (hasFailed ||= !each.passed && !isSkipped(each)));
    process.chdir(folder);
    try {
      for (const file of files) await import("./" + index + "/" + file.split("/").map(encodeURIComponent).join("/"));
    } catch {
      test(${JSON.stringify(DID_NOT_LOAD)}, () => {});
    }
    loaded.resolve();
  });
  await loaded.promise;
}
`;
}

/** Takes those records out, since a missing `await` in one variant says nothing about the others. */
function withoutLateErrors(result: JobResult): { rest: JobResult; late: Set<number> } {
  if ("stopped" in result) return { rest: result, late: new Set() };
  return {
    rest: { ...result, stdout: result.stdout.replace(LATE_ERROR, "") },
    late: new Set(result.stdout.matchAll(LATE_ERROR).map(([, index]) => Number(index))),
  };
}

/**
 * Runs the variants' tests in one process, since loading a framework takes far longer than testing with it. The last
 * must be the solution: if it passes after all the others, they left nothing behind that matters. A variant gets no
 * result if that cannot be shown, if it did not load, or if it raised an error after its test had ended.
 */
export async function testInOneProcess(
  variants: Variant[],
  isTestFile: (path: string) => boolean,
  run: RunJobs,
): Promise<(RunResult | undefined)[]> {
  const files = variants.flatMap((own, index) => own.files.map((file) => ({ ...file, path: `${index}/${file.path}` })));
  const suites = variants.map((own) => ({ ...own, files: own.files.map(({ path }) => path).filter(isTestFile) }));
  const [tested] = await run(testJob([...files, { path: ENTRY, content: entryOf(suites) }], [ENTRY]));
  const { rest, late } = withoutLateErrors(tested);
  const whole = readTests(rest, [ENTRY]);
  const results = variants.map(({ quick, skip = [] }, index): RunResult | undefined => {
    const prefix = `${index} > `;
    const tests = whole.tests
      .filter(({ name }) => name.startsWith(prefix) && !skip.includes(name.slice(prefix.length)))
      .map(({ name, passed, message }) => ({
        name: name.slice(prefix.length),
        passed,
        message: message.replaceAll(`At ${index}/`, "At "),
      }));
    if (late.has(index) || tests.length === 0 || tests.some(({ name }) => name === DID_NOT_LOAD)) return undefined;
    const failure = tests.findIndex(({ passed }) => !passed);
    if (failure < 0) return { outcome: "passed", tests, diagnostics: [] };
    return { outcome: "failed", tests: quick ? tests.slice(0, failure + 1) : tests, diagnostics: [] };
  });
  // A test outside every suite is a fault that belongs to no one variant.
  const isClean = whole.diagnostics.length === 0 && whole.tests.every(({ name }) => /^\d+ > /.test(name));
  return isClean && results.at(-1)?.outcome === "passed" ? results : [];
}
