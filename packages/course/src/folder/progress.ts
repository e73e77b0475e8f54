import { existsSync } from "node:fs";
import { appendFile, mkdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { Attempt } from "@coursewright/learning/model";
import { jsonLines, PATHS } from "./format.ts";
import { readLines, readText } from "./read-json.ts";

export interface Progress {
  /** In the order of the file. */
  attempts: Attempt[];
  /** The numbers of lines that could not be read, such as one that a crash cut short. They stay in the file. */
  badLines: number[];
}

/** Two logs joined end to end read as their union, since attempts merge by id. */
export async function readProgress(root: string): Promise<Progress> {
  const { values, badLines } = await readLines(join(root, PATHS.progress), Attempt);
  return { attempts: [...new Map(values.map((attempt) => [attempt.id, attempt])).values()], badLines };
}

/** Adds the attempts that the log lacks. */
export async function mergeAttempts(root: string, others: Attempt[]): Promise<void> {
  const known = new Set((await readProgress(root)).attempts.map(({ id }) => id));
  const missing = others.filter(({ id }) => !known.has(id));
  if (missing.length === 0) return;
  const path = join(root, PATHS.progress);
  await mkdir(dirname(path), { recursive: true });
  const log = existsSync(path) ? await readText(path) : "";
  await appendFile(path, `${log === "" || log.endsWith("\n") ? "" : "\n"}${jsonLines(missing)}`);
}
