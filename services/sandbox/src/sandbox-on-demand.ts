import { availableParallelism, loadavg } from "node:os";
import { join } from "node:path";
import { learnHome } from "@coursewright/contracts/home";
import { chooseIsolation, DEFAULT_LIMITS, openSandbox, type Sandbox } from "@coursewright/exercises";
import { type Env, Park } from "@coursewright/platform";
import { traceSandbox } from "./trace-sandbox.ts";

/** Null when the user chose to leave exercises unverified. */
export type SandboxOnDemand = () => Promise<Sandbox | null>;

type Sandboxes = { usual: Sandbox; patient: Sandbox };

/** Past this many runnable processes a core, sound code can run out of time, and a repair would be paid for in vain. */
const OVERLOADED = 4;
const PATIENCE = 5;

/** Looks for Docker or bubblewrap at first use, and again after each failure, so that one installed later is found. */
export function sandboxOnDemand(env: Env): SandboxOnDemand {
  let opening: Promise<Sandboxes | null> | undefined;
  async function open(): Promise<Sandboxes | null> {
    if (env.LEARN_SANDBOX?.trim() === "off") return null;
    const choice = await chooseIsolation(env);
    if (choice.isolation === null) throw new Park(`There is no sandbox for the exercises. ${choice.reason}`);
    const options = { isolation: choice.isolation, cacheDir: join(learnHome(env), "packages"), env };
    const limits = { seconds: DEFAULT_LIMITS.seconds * PATIENCE };
    return { usual: traceSandbox(openSandbox(options)), patient: traceSandbox(openSandbox({ ...options, limits })) };
  }
  return async () => {
    opening ??= open().catch((error: unknown) => {
      opening = undefined;
      throw error;
    });
    const opened = await opening;
    const [load = 0] = loadavg();
    return opened && (load > OVERLOADED * availableParallelism() ? opened.patient : opened.usual);
  };
}
