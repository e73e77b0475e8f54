import { readdir } from "node:fs/promises";
import { join, posix } from "node:path";

/** The paths of a folder's files, within it. A folder whose path matches `leftOut` is not entered. */
export async function filesIn(root: string, leftOut: RegExp, folder = ""): Promise<string[]> {
  const files: string[] = [];
  for (const entry of await readdir(join(root, folder), { withFileTypes: true })) {
    const path = posix.join(folder, entry.name);
    if (!leftOut.test(path)) files.push(...(entry.isDirectory() ? await filesIn(root, leftOut, path) : [path]));
  }
  return files;
}
