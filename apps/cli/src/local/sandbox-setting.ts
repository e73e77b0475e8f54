import type { IsolationName } from "@coursewright/contracts";
import {
  chooseIsolation,
  type IsolationChoice,
  MACOS_SHARES_LOOPBACK,
  type OnProgress,
  openSandbox,
  type Sandbox,
} from "@coursewright/isolation";
import { warn } from "../terminal/print.ts";
import { inHome, makeHome } from "./home.ts";

/** Holds what the user chose to do without a sandbox. It counts only while there is none. */
export const WITHOUT_SANDBOX = "LEARN_WITHOUT_SANDBOX";

/** The sandbox to use, and the `LEARN_SANDBOX` that leads to it. */
export async function resolveSandbox(env: NodeJS.ProcessEnv): Promise<IsolationChoice & { setting: string }> {
  const setting = env.LEARN_SANDBOX?.trim() || "auto";
  const choice = await chooseIsolation(env);
  const fallback = env[WITHOUT_SANDBOX];
  if (choice.isolation !== null || setting !== "auto") return { ...choice, setting };
  if (fallback === "unisolated" || (fallback === "macos" && choice.offersMacos))
    return { isolation: fallback, setting: fallback };
  return { ...choice, setting: fallback === "off" ? fallback : setting };
}

/** The ways on without a sandbox, for an error that nobody can be asked about. */
export function otherSettings(choice: IsolationChoice): string {
  const macos = `Or set LEARN_SANDBOX=macos for the system's own sandbox. ${MACOS_SHARES_LOOPBACK} `;
  return `${"offersMacos" in choice ? macos : ""}Or set LEARN_SANDBOX=unisolated to run a model's code with your own rights`;
}

/** In a terminal, how far a download is takes the last line, until the next is written. */
const showProgress: OnProgress = (text, isUpdate) => {
  const { stderr } = process;
  const canRewrite = stderr.isTTY && process.env.TERM !== "dumb";
  if (canRewrite) stderr.clearLine(0);
  if (!isUpdate) warn(text);
  else if (canRewrite) stderr.write(`${text.slice(0, stderr.columns - 1)}\r`);
};

/** The sandbox that keeps its tools in this machine's home. */
export async function localSandbox(
  isolation: IsolationName,
  env: NodeJS.ProcessEnv,
  onProgress = showProgress,
): Promise<Sandbox> {
  await makeHome();
  return openSandbox({ isolation, cacheDir: inHome("packages"), env, onProgress });
}
