import { existsSync } from "node:fs";
import { join } from "node:path";
import type { SourceFile } from "@coursewright/contracts";
import { forOwnTools } from "@coursewright/runtimes";
import { readText } from "./read-json.ts";
import { readTree } from "./read-tree.ts";
import { replaceFiles } from "./replace-file.ts";

const SETTINGS = [".npmrc", "package.json", "requirements.txt"];

/** Gives a folder that exists what a new one ships with, so that no install in it runs a package's code. */
export async function guardInstalls(folder: string): Promise<void> {
  // The scripts only decide the module type, so one that cannot be read is no reason to stop.
  const files = await readTree(folder, (path) => path.endsWith(".js")).catch((): SourceFile[] => []);
  for (const path of SETTINGS.filter((name) => existsSync(join(folder, name)))) {
    files.push({ path, content: await readText(join(folder, path)) });
  }
  await replaceFiles(folder, [], forOwnTools(files));
}
