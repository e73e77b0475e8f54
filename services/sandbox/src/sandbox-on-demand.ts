import { join } from "node:path";
import { learnHome } from "@coursewright/contracts/home";
import { chooseIsolation, openSandbox, type Sandbox } from "@coursewright/exercises";
import { type Env, Park } from "@coursewright/platform";
import { traceSandbox } from "./trace-sandbox.ts";

/** Null when the user chose to leave exercises unverified. */
export type SandboxOnDemand = () => Promise<Sandbox | null>;

/** Looks for Docker or bubblewrap at first use, and again after each failure, so that one installed later is found. */
export function sandboxOnDemand(env: Env): SandboxOnDemand {
  let opening: Promise<Sandbox | null> | undefined;
  async function open(): Promise<Sandbox | null> {
    if (env.LEARN_SANDBOX?.trim() === "off") return null;
    const choice = await chooseIsolation(env);
    if (choice.isolation === null) throw new Park(`There is no sandbox for the exercises. ${choice.reason}`);
    return traceSandbox(openSandbox({ isolation: choice.isolation, cacheDir: join(learnHome(env), "packages"), env }));
  }
  return () => {
    opening ??= open().catch((error: unknown) => {
      opening = undefined;
      throw error;
    });
    return opening;
  };
}
