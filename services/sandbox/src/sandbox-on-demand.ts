import { join } from "node:path";
import type { IsolationName } from "@coursewright/contracts";
import { learnHome } from "@coursewright/contracts/home";
import { chooseIsolation, openSandbox, type Sandbox } from "@coursewright/isolation";
import { type Env, type Job, Park } from "@coursewright/platform";
import { showInstalls } from "./show-installs.ts";
import { traceSandbox } from "./trace-sandbox.ts";

/** Lends a job the sandbox. It is null when the user chose to leave exercises unverified, and `lookups` then serves. */
export type SandboxOnDemand = <Result>(
  job: Job,
  use: (sandbox: Sandbox | null, lookups: Pick<Sandbox, "pinTools" | "releasesOf">) => Promise<Result>,
) => Promise<Result>;

/** Looks for Docker or bubblewrap at first use, and again after each failure, so that one installed later is found. */
export function sandboxOnDemand(env: Env): SandboxOnDemand {
  let choosing: Promise<IsolationName | null> | undefined;
  async function choose(): Promise<IsolationName | null> {
    if (env.LEARN_SANDBOX?.trim() === "off") return null;
    const choice = await chooseIsolation(env);
    if (choice.isolation === null) throw new Park(`There is no sandbox for the exercises. ${choice.reason}`);
    return choice.isolation;
  }
  return async (job, use) => {
    choosing ??= choose().catch((error: unknown) => {
      choosing = undefined;
      throw error;
    });
    const isolation = await choosing;
    const { onProgress, end } = showInstalls(job);
    const options = { cacheDir: join(learnHome(env), "packages"), env, onProgress };
    const sandbox = traceSandbox(openSandbox({ ...options, isolation: isolation ?? "unisolated" }));
    return use(isolation && sandbox, sandbox).finally(end);
  };
}
