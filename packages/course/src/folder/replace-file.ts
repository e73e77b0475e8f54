import { randomUUID } from "node:crypto";
import { mkdir, readFile, rename, rm, stat, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import type { SourceFile } from "@coursewright/contracts";
import { contentOf } from "@coursewright/learning/model";

export function draftPath(path: string): string {
  return join(dirname(path), `.${basename(path)}.${randomUUID().slice(0, 8)}.tmp`);
}

/** A reader sees the old content or the new, never a part. An unchanged file is left alone. */
export async function replaceFile(path: string, content: string, mode?: number): Promise<void> {
  if ((await readFile(path, "utf8").catch(() => undefined)) === content) return;
  await mkdir(dirname(path), { recursive: true });
  const draft = draftPath(path);
  await writeFile(draft, content, { mode: mode ?? (await stat(path).catch(() => undefined))?.mode });
  await rename(draft, path);
}

/** Makes a folder that holds `before` hold `after`, and touches no file that is the same in both. */
export async function replaceFiles(folder: string, before: SourceFile[], after: SourceFile[]): Promise<void> {
  for (const { path } of before)
    if (contentOf(after, path) === undefined) await rm(join(folder, path), { force: true });
  for (const { path, content } of after) {
    if (contentOf(before, path) !== content) await replaceFile(join(folder, path), content);
  }
}
