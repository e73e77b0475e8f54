import { existsSync } from "node:fs";
import { join } from "node:path";
import { type IsolationName, type RunResult, UsageError } from "@coursewright/contracts";
import { ExerciseKey, PATHS, readJson, readTree } from "@coursewright/course/folder";
import { openSandbox, type Sandbox, type Session } from "@coursewright/exercises";
import { inHome, makeHome } from "../local/home.ts";
import { resolveSandbox, WITHOUT_SANDBOX } from "../local/sandbox-setting.ts";
import { currentEnv, saveSetting } from "../local/settings.ts";
import { confirm, hasTerminal } from "../terminal/ask-line.ts";
import { warn } from "../terminal/print.ts";
import { exerciseFiles } from "./exercise-files.ts";
import { keepFailures } from "./last-failures.ts";
import type { Place } from "./locate.ts";
import { needlessAny } from "./needless-any.ts";
import { record } from "./record.ts";

export interface Checked {
  key: ExerciseKey;
  result: RunResult;
  printed: string;
  /** Test files of the learner's own, which a check does not run. */
  notRun: string[];
  /** The lines of a passing answer that use `any`, where the solution does not. */
  untyped: string[];
}

/** It may ask the learner, when there is no sandbox. */
export async function learnersSandbox(): Promise<Sandbox> {
  const env = await currentEnv();
  const isolation = await isolationFor(env);
  await makeHome();
  return openSandbox({ isolation, cacheDir: inHome("packages"), env });
}

/** Runs the learner's code with the pristine tests, so that editing a test changes nothing, and logs the attempt. */
export async function runTests(place: Place, open: () => Promise<Sandbox>, signal?: AbortSignal): Promise<Checked> {
  const { course, lesson } = place;
  const key = await readJson(join(lesson.folder, PATHS.exerciseKey), ExerciseKey);
  const { own, tests, notRun } = await exerciseFiles(place, key);
  const toolchain = { runtime: key.runtime, packages: key.packages };
  const run = async (session: Session): Promise<Pick<Checked, "result" | "printed">> => ({
    result: await session.test([...own, ...tests]),
    printed: session.printed(),
  });
  const { result, printed } = await (await open()).session(toolchain, run, signal);
  await keepFailures(place, result);
  await record(course, { lesson: lesson.id, kind: "check", passed: result.outcome === "passed" });
  const solution = join(lesson.folder, PATHS.solution);
  const untyped = result.outcome === "passed" && existsSync(solution) ? needlessAny(own, await readTree(solution)) : [];
  return { key, result, printed, notRun, untyped };
}

async function isolationFor(env: NodeJS.ProcessEnv): Promise<IsolationName> {
  const choice = await resolveSandbox(env);
  if (choice.isolation !== null) return choice.isolation;
  const problem = `There is no sandbox for the tests, which a model wrote. ${choice.reason}`;
  if (!hasTerminal())
    throw new UsageError(`${problem} Or set LEARN_SANDBOX=unisolated to run them with your own rights.`);
  warn(problem);
  if (!(await confirm("Run them with your own rights, in a temporary folder with a clean environment?"))) {
    throw new UsageError("Nothing was run.");
  }
  await saveSetting(WITHOUT_SANDBOX, "unisolated");
  return "unisolated";
}
