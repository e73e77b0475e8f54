import { type IsolationName, type RunReport, UsageError } from "@coursewright/contracts";
import { folderStore } from "@coursewright/course/store";
import { openSandbox, type Sandbox } from "@coursewright/exercises";
import { checkWork } from "@coursewright/learning";
import { syncBriefly } from "../client/sync-briefly.ts";
import { inHome, makeHome } from "../local/home.ts";
import { resolveSandbox, WITHOUT_SANDBOX } from "../local/sandbox-setting.ts";
import { currentEnv, saveSetting } from "../local/settings.ts";
import { confirm, hasTerminal } from "../terminal/ask-line.ts";
import { warn } from "../terminal/print.ts";
import type { Place } from "./locate.ts";

export interface Checked extends RunReport {
  /** Test files of the learner's own, which a check does not run. */
  notRun: string[];
}

/** It may ask the learner, when there is no sandbox. */
export async function learnersSandbox(): Promise<Sandbox> {
  const env = await currentEnv();
  const isolation = await isolationFor(env);
  await makeHome();
  return openSandbox({ isolation, cacheDir: inHome("packages"), env });
}

/** A run that a watch starts is automatic, and ends when the watch does. */
export async function runTests(
  { course, lesson }: Place,
  open: () => Promise<Sandbox>,
  watching?: AbortSignal,
): Promise<Checked> {
  const checked = await checkWork(
    folderStore(course),
    lesson.id,
    async (toolchain, files) =>
      (await open()).session(
        toolchain,
        async (session) => ({ result: await session.test(files), printed: session.printed() }),
        watching,
      ),
    watching !== undefined,
  );
  await syncBriefly(course, { withFiles: true });
  return checked;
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
