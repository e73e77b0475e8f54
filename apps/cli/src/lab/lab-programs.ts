import { execFile } from "node:child_process";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { type Packages, toolsOf } from "@coursewright/runtimes";
import { localSandbox } from "../local/sandbox-setting.ts";

const MOTO = { moto: "5", flask: "", "flask-cors": "" };

async function isOnPath(program: string): Promise<boolean> {
  return promisify(execFile)("/bin/sh", ["-c", 'command -v "$0"', program]).then(Boolean, () => false);
}

/** A lab runs on the learner's own machine, whatever the sandbox is. */
async function programsOf(tools: Packages): Promise<string> {
  return (await localSandbox("unisolated", process.env)).programsOf(tools);
}

/** The learner's own Moto, else conda-forge's, which is installed on first use. */
export async function motoCommand(): Promise<string[]> {
  return [(await isOnPath("moto_server")) ? "moto_server" : join(await programsOf(MOTO), "moto_server")];
}

/** The learner's PATH. If the command needs Terraform and they have none, conda-forge's is added. */
export async function pathFor(command: string[], isShell: boolean): Promise<string | undefined> {
  const isNeeded = isShell || command.some((word) => /\bterraform\b/.test(word));
  if (!isNeeded || (await isOnPath("terraform"))) return process.env.PATH;
  return [process.env.PATH, await programsOf(toolsOf({ runtime: "terraform", packages: {} }))].join(delimiter);
}
