import type { ExampleRun, RunResult, RuntimeName, SourceFile, Toolchain } from "@coursewright/contracts";
import type { Exit, Job } from "../isolation/isolation.ts";
import type { PlatformName } from "../platforms/platform.ts";

/** How a job ended: by itself, or at a limit, which `stopped` describes. */
export type JobResult = Exit | { stopped: string };

/** Runs jobs side by side in the sandbox. Their output comes back without the sandbox's own paths. */
export type RunJobs = <Jobs extends Job[]>(...jobs: Jobs) => Promise<{ [Index in keyof Jobs]: JobResult }>;

export interface TestOptions {
  /** For wrong answers, where only passing or not matters: a runtime may stop at the first failure. */
  quick?: boolean;
}

/** `quick` is as in `TestOptions`. */
export interface Variant {
  files: SourceFile[];
  quick: boolean;
}

/** All that is particular to one language. It does no I/O of its own. */
export interface Runtime {
  name: RuntimeName;
  label: string;
  /** For the planner's prompt: what it can check, and what its `packages` are. */
  purpose: string;
  platform: PlatformName;
  /** Pinned packages that every run gets. They win over a course's package of the same name. */
  tools: Readonly<Record<string, string>>;
  /** For exercises from elsewhere: what to add to the toolchain so that files written for other tools run. */
  packagesFor?(files: SourceFile[]): Readonly<Record<string, string>>;
  exampleFile: string;
  /** The language of a Markdown code fence. */
  fence: string;
  /** For the teacher's prompt: how code and tests must be written to run. */
  guide: string;
  /** For a runtime whose programs cannot print a bare line: what a quiz's program does instead, and how to read its result. */
  prediction?: { rule: string; read(output: string): string };
  /** How test files are named, in words. */
  testNames: string;
  isTestFile(path: string): boolean;
  /** True for configuration and lock files, which neither a model nor a learner gets to choose. */
  suppliesFile(path: string): boolean;
  /** What the learner's folder needs to work in an editor. */
  supportFiles(toolchain: Toolchain): SourceFile[];
  /** What is wrong with a solution and its tests that shows without running them, in words for their writer. */
  problems?(files: SourceFile[], toolchain?: Toolchain): string[];
  /** `files` have safe paths, and hold nothing that the runtime supplies. */
  test(files: SourceFile[], run: RunJobs, options?: TestOptions): Promise<RunResult>;
  /**
   * A cheaper way to test many variants, of which the last is the solution. One that fails need not be compiled. It may
   * leave any of them without a result, and `test` is then used.
   */
  testTogether?(variants: Variant[], run: RunJobs): Promise<(RunResult | undefined)[]>;
  example(code: string, run: RunJobs): Promise<ExampleRun>;
}
