import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { type SourceFile, UsageError } from "@coursewright/contracts";
import { readText } from "./read-json.ts";

const NOT_WORK = /^(\.|(node_modules|__pycache__|venv)$)/;
const MAX_FILES = 200;
const MAX_FILE_BYTES = 1_000_000;

/** The files under a folder, in order, without hidden ones, links, installed packages and what `wanted` turns down. */
export async function readTree(root: string, wanted: (path: string) => boolean = () => true): Promise<SourceFile[]> {
  const files: SourceFile[] = [];
  async function visit(folder: string): Promise<void> {
    const entries = await readdir(join(root, folder), { withFileTypes: true });
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const path = folder ? `${folder}/${entry.name}` : entry.name;
      // A build folder marks itself as a cache, and may hold many thousands of files.
      if (NOT_WORK.test(entry.name) || (entry.isDirectory() && existsSync(join(root, path, "CACHEDIR.TAG")))) continue;
      if (entry.isDirectory()) await visit(path);
      if (!entry.isFile() || !wanted(path)) continue;
      if (files.length === MAX_FILES) throw new UsageError(`${root} holds more than the limit of ${MAX_FILES} files.`);
      files.push({ path, content: await readText(join(root, path), MAX_FILE_BYTES) });
    }
  }
  await visit("");
  return files;
}
