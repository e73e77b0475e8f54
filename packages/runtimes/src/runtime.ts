import type { ExampleRun, RunResult, SourceFile, Toolchain } from "@coursewright/contracts";
import type { Job, Packages, RunJobs } from "./job.ts";
import type { Libraries } from "./libraries.ts";
import type { Limits } from "./limits.ts";
import type { Server } from "./server.ts";
import type { Language } from "./syntax/language.ts";

/** A package of conda-forge. */
export interface Tool {
  name: string;
  /** What people call it. A tool that only serves another has none, and is not shown. */
  label?: string;
  /** The line of releases to use when the course names none. Left out, it is the newest that fits. */
  version?: string;
  /** A tool whose version, where the toolchain gives one, is this one's too. */
  follows?: string;
  /** For the teacher's prompt, where the toolchain has this tool. */
  guide?: string;
}

export interface TestOptions {
  /** For wrong answers, where only passing or not matters: a runtime may stop at the first failure. */
  quick?: boolean;
}

export interface TestSetting extends TestOptions {
  /** The folder's copies of the files that the runtime supplies. They may be read for a name, but are not run. */
  supplied: SourceFile[];
}

/** `quick` is as in `TestOptions`. */
export interface Variant {
  files: SourceFile[];
  quick: boolean;
  /** The names of tests that are not run, and have no result. */
  skip?: string[];
}

/** An exercise that is done in a shell, and judged by the state that the learner leaves. */
export interface ByHand {
  /** The file whose gaps hold the commands that solve it. An exercise that has this file is done by hand. */
  answerFile: string;
  /** Makes the state in the job's own folder. */
  prepare(files: SourceFile[]): Job;
  /** The same files, with a set-up that goes on to do what the answer file holds. */
  asSetUp(files: SourceFile[]): SourceFile[];
  /** Shell lines that go to where the learner works, in a prepared state. */
  enter: string;
  /** `run`'s job starts in a copy of the state. */
  check(files: SourceFile[], run: RunJobs): Promise<RunResult>;
}

/** All that is particular to one language or tool. It does no I/O of its own. */
export interface Runtime {
  name: string;
  label: string;
  /** For the planner's prompt: what it can check, and what its `packages` are. */
  purpose: string;
  /** What runs its tests, in a few words for the outline. */
  checker: string;
  /** What marks it as likely before any model is asked: words of a request, and the languages of code fences. */
  signs: { words: RegExp; fences?: RegExp };
  languages: Language[];

  tools: Tool[];
  /** More tools, for a toolchain that names none. */
  usualTools?: Tool[];
  /** For programs that do not come from conda-forge: by label, the script that prints each one's version. */
  versionScripts?: Record<string, string>;
  libraries?: Libraries;
  /** Pinned libraries that every run gets. They win over a course's package of the same name. */
  packages: Packages;
  /** For exercises from elsewhere: what to add to the toolchain so that files written for other tools run. */
  packagesFor?(files: SourceFile[]): Packages;
  server?: Server;
  /** Where its tools need more room than the default limits give. */
  limits?: Partial<Limits>;
  /** A run takes seconds, so fewer mechanical wrong answers are tried. */
  isSlow?: boolean;
  /** Runs once for a toolchain, in the sandbox. What it writes to `$WARM` is kept. */
  warmUp?: Job;
  /** Shell lines that come before each job, and before a learner's shell. */
  environment?: string;
  /** More of them, for the shell alone. */
  inShell?: string;
  byHand?: ByHand;

  exampleFile: string;
  /** The language of a Markdown code fence. */
  fence: string;
  /** For the teacher's prompt: how code and tests must be written to run. */
  guide: string;
  /** For a runtime whose programs cannot print a bare line: what a quiz's program does instead, and how to read its result. */
  prediction?: { rule: string; read(output: string): string };
  /** For the lesson's page: what to know before running its files outside the sandbox. */
  onYourOwn?: string;
  /** Why it cannot check a lesson that teaches these concepts, if it cannot. */
  cannotCheck?(concepts: string[]): string | undefined;

  /** How test files are named, in words. */
  testNames: string;
  isTestFile(path: string): boolean;
  /** Tests of another kind, which the learner writes and this runtime's own tests judge. */
  learnersTests?: RegExp;
  /** True for configuration and lock files, which neither a model nor a learner gets to choose. */
  suppliesFile(path: string): boolean;
  /** What the learner's folder needs to work in an editor. */
  supportFiles(toolchain: Toolchain): SourceFile[];
  /** What is wrong with a solution and its tests that shows without running them, in words for their writer. */
  problems?(files: SourceFile[], toolchain: Toolchain): string[];

  /** One test that passes and then one that fails, which prove the tools before a lesson is paid for. */
  probe: SourceFile[];
  /** `files` have safe paths, and hold nothing that the runtime supplies. */
  test(files: SourceFile[], run: RunJobs, setting: TestSetting): Promise<RunResult>;
  /**
   * A cheaper way to test many variants, of which the last is the solution. One that fails need not be compiled. It may
   * leave any of them without a result, and `test` is then used.
   */
  testTogether?(variants: Variant[], run: RunJobs): Promise<(RunResult | undefined)[]>;
  example(code: string, run: RunJobs): Promise<ExampleRun>;
}
