import { availableParallelism, loadavg } from "node:os";
import type { ExampleRun, RunResult, SourceFile, Toolchain } from "@coursewright/contracts";
import {
  describeLimit,
  isHiddenPath,
  type Job,
  type JobResult,
  type Limits,
  MAX_FILES,
  MAX_INPUT_CHARS,
  mergeResults,
  type Packages,
  pathProblems,
  type RunJobs,
  runtimeFor,
  serversOf,
  shorten,
  suppliesFile,
  supportFiles,
  type TestOptions,
  type Variant,
} from "@coursewright/runtimes";
import type { Box } from "./isolation.ts";
import { preludeOf } from "./prelude.ts";

/** Runs take turns, and each starts from clean files. Bad code gives a result; only a broken sandbox throws. */
export interface Session {
  /** Hidden files, node_modules and the files that the runtime supplies are ignored. */
  test(files: SourceFile[], options?: TestOptions): Promise<RunResult>;
  /** As `Runtime.testTogether`. Each variant has the paths of a solution that `test` has passed. */
  testTogether?(variants: Variant[]): Promise<(RunResult | undefined)[]>;
  example(code: string): Promise<ExampleRun>;
  /** The start of what the last run's code printed. It is for a person to debug with, and so is no part of a result. */
  printed(): string;
}

type Runner = Pick<Box, "run" | "close">;

const PRINTED_CHARS = 4000;
const TOO_LARGE = `A run takes at most ${MAX_FILES} files and ${MAX_INPUT_CHARS} characters.`;

/** `open` gives a box that has these libraries too. `end` stops whatever still runs, and closes the boxes. */
export function startSession(
  toolchain: Toolchain,
  limits: Limits,
  open: (more: Packages) => Promise<Runner>,
  callerSignal?: AbortSignal,
): { session: Session; run: RunJobs; end(): Promise<void> } {
  const [runtime, prelude, hasServers] = [
    runtimeFor(toolchain.runtime),
    preludeOf(toolchain),
    serversOf(toolchain).length > 0,
  ];
  const ending = new AbortController();
  const signal = callerSignal ? AbortSignal.any([callerSignal, ending.signal]) : ending.signal;
  const boxes = new Map<string, Runner>();
  let turn: Promise<unknown> = Promise.resolve();
  let printed = "";

  function runInTurn(...jobs: Job[]): Promise<JobResult[]> {
    const results = turn.then(async () => {
      signal.throwIfAborted();
      const more: Packages = Object.assign({}, ...jobs.map(({ packages }) => packages));
      const box = boxes.get(JSON.stringify(more)) ?? (await open(more));
      boxes.set(JSON.stringify(more), box);
      const ends = await box.run(
        jobs.map((job) => ({ ...job, script: `${prelude}\n${job.script}` })),
        signal,
      );
      printed = ends.map((end) => ("limit" in end ? "" : end.stderr)).join("");
      const load = (loadavg()[0] ?? 0) / availableParallelism();
      return ends.map((end) => ("limit" in end ? { stopped: describeLimit(end.limit, limits, load) } : end));
    });
    turn = results.catch(() => {});
    return results;
  }
  const run = runInTurn as RunJobs;

  const filesIn = (given: SourceFile[]): SourceFile[] =>
    given
      .filter(({ path }) => !isHiddenPath(path) && !suppliesFile(toolchain, path))
      .sort((a, b) => (a.path < b.path ? -1 : 1));

  async function test(given: SourceFile[], options?: TestOptions): Promise<RunResult> {
    const files = filesIn(given);
    if (files.length > MAX_FILES || files.reduce((sum, file) => sum + file.content.length, 0) > MAX_INPUT_CHARS) {
      return { outcome: "limit", tests: [], diagnostics: [TOO_LARGE] };
    }
    const problems = pathProblems([...files, ...supportFiles(toolchain)].map((file) => file.path));
    if (problems.length > 0) return { outcome: "crashed", tests: [], diagnostics: problems };
    const setting = { ...options, supplied: given.filter(({ path }) => suppliesFile(toolchain, path)) };
    const tests = files.filter(({ path }) => runtime.isTestFile(path));
    if (!hasServers || tests.length < 2) return runtime.test(files, run, setting);
    // Servers are clean for each run, so each test file gets a run of its own.
    const only = (own: SourceFile): SourceFile[] => files.filter((file) => file === own || !tests.includes(file));
    return mergeResults(await Array.fromAsync(tests, (own) => runtime.test(only(own), run, setting)));
  }

  return {
    run,
    session: {
      test,
      async testTogether(variants) {
        const own = variants.map((variant) => ({ ...variant, files: filesIn(variant.files) }));
        return hasServers ? [] : (runtime.testTogether?.(own, run) ?? []);
      },
      printed: () => shorten(printed.trim(), PRINTED_CHARS),
      example: async (code) =>
        code.length > MAX_INPUT_CHARS ? { ok: false, output: TOO_LARGE } : runtime.example(code, run),
    },
    async end() {
      ending.abort(new Error("The sandbox session has ended."));
      await turn;
      for (const box of boxes.values()) await box.close();
    },
  };
}
