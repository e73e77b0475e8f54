import { type IsolationName, UsageError } from "@coursewright/contracts";
import { folderStore } from "@coursewright/course/store";
import { MACOS_SHARES_LOOPBACK, type OnProgress, type Sandbox, stateFolder } from "@coursewright/isolation";
import { type Checked, checkWork } from "@coursewright/learning";
import { isByHand } from "@coursewright/runtimes";
import { syncBriefly } from "../client/sync-briefly.ts";
import { inHome } from "../local/home.ts";
import { localSandbox, otherSettings, resolveSandbox, WITHOUT_SANDBOX } from "../local/sandbox-setting.ts";
import { currentEnv, saveSetting } from "../local/settings.ts";
import { confirm, hasTerminal } from "../terminal/ask-line.ts";
import { warn } from "../terminal/print.ts";
import type { Place } from "./locate.ts";

/** It may ask the learner, when there is no sandbox. */
export async function learnersSandbox(onProgress?: OnProgress): Promise<Sandbox> {
  const env = await currentEnv();
  return localSandbox(await isolationFor(env), env, onProgress);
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
    async (toolchain, files) => {
      const [sandbox, state] = [await open(), stateFolder(inHome(), course.manifest.id, lesson.id, files)];
      if (isByHand(toolchain, files))
        return { result: await sandbox.checkState(toolchain, files, state, watching), printed: "" };
      return sandbox.session(
        toolchain,
        async (session) => ({ result: await session.test(files), printed: session.printed() }),
        watching,
      );
    },
    watching !== undefined,
  );
  await syncBriefly(course, { withFiles: true });
  return checked;
}

async function isolationFor(env: NodeJS.ProcessEnv): Promise<IsolationName> {
  const choice = await resolveSandbox(env);
  if (choice.isolation !== null) return choice.isolation;
  const problem = `There is no sandbox for the tests, which a model wrote. ${choice.reason}`;
  if (!hasTerminal()) throw new UsageError(`${problem} ${otherSettings(choice)}.`);
  warn(problem);
  const [isolation, question]: [IsolationName, string] = choice.offersMacos
    ? ["macos", `Use the Mac's own sandbox? ${MACOS_SHARES_LOOPBACK}`]
    : ["unisolated", "Run them with your own rights, in a temporary folder with a clean environment?"];
  if (!(await confirm(question))) throw new UsageError("Nothing was run.");
  await saveSetting(WITHOUT_SANDBOX, isolation);
  return isolation;
}
