import { readFile } from "node:fs/promises";
import { resolve } from "node:path";

// Terraform keeps a state for each workspace, in whatever folder it is run and with whatever backend. The emulator gets
// workspaces of its own, so that a real state is the same inside --real-aws and outside any lab.

const LAB = "learn-lab";

export function isLabWorkspace(name: string): boolean {
  return name === LAB || name.startsWith(`${LAB}-`);
}

export function labWorkspace(chosen: string): string {
  if (isLabWorkspace(chosen)) return chosen;
  return chosen === "default" ? LAB : `${LAB}-${chosen}`;
}

/** The workspace that Terraform would use in this folder. */
export async function chosenWorkspace(folder: string, env: NodeJS.ProcessEnv): Promise<string> {
  const selected = await readFile(resolve(folder, env.TF_DATA_DIR || ".terraform", "environment"), "utf8").catch(
    () => "",
  );
  return env.TF_WORKSPACE || selected.trim() || "default";
}
