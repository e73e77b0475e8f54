import type { Toolchain } from "@coursewright/contracts";
import { type RunJobs, runtimeFor, SandboxError, toolsOf } from "@coursewright/runtimes";
import { labelled } from "./install/conda.ts";

export interface ToolVersion {
  tool: string;
  version: string;
}

/** What is really installed where exercises run. The runtime's main tool is first. */
export async function toolVersions(toolchain: Toolchain, run: RunJobs): Promise<ToolVersion[]> {
  async function output(script: string): Promise<string> {
    const [end] = await run({ files: [], script });
    if ("stopped" in end || end.status !== 0) throw new SandboxError(`${script} does not run in the sandbox.`);
    return end.stdout;
  }
  const scripts = Object.entries(runtimeFor(toolchain.runtime).versionScripts ?? {});
  const asked = await Array.fromAsync(scripts, async ([tool, script]) => ({
    tool,
    version: /\d+\.\d+\.\d+/.exec(await output(script))?.[0] ?? "",
  }));
  const names = Object.keys(toolsOf(toolchain));
  const records = names.length > 0 ? await output('ls "$TOOLS/conda-meta"') : "";
  const versionOf = (name: string): string =>
    new RegExp(`^${RegExp.escape(name)}-([^-]+)-[^-]+$`, "m").exec(records)?.[1] ?? "";
  return [...asked, ...labelled(Object.fromEntries(names.map((name) => [name, versionOf(name)])))];
}
