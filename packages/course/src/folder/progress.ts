import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { appendFile, mkdir } from "node:fs/promises";
import { userInfo } from "node:os";
import { dirname, join } from "node:path";
import { z } from "zod";
import { PATHS } from "./format.ts";
import { readText } from "./read-json.ts";

export * from "./progress-in.ts";

/** A line of the progress log. Kinds and fields that this version does not know are kept, and ignored. */
export const Attempt = z.looseObject({
  id: z.string(),
  learner: z.string(),
  time: z.string(),
  lesson: z.string(),
  kind: z.string(),
  passed: z.boolean().optional(),
});
export type Attempt = z.infer<typeof Attempt>;

export type NewAttempt = { lesson: string } & (
  | { kind: "check"; passed: boolean }
  | { kind: "hint"; hint: number }
  | { kind: "solution" | "reset" }
  | { kind: "quiz"; passed: boolean; answers: { question: string; correct: boolean }[] }
  | { kind: "review"; answers: { question: string; correct: boolean }[] }
);

export interface Progress {
  attempts: Attempt[];
  /** The numbers of lines that could not be read, such as one that a crash cut short. They stay in the file. */
  badLines: number[];
}

/** Two logs joined end to end read as their union, since attempts merge by id. */
export async function readProgress(root: string): Promise<Progress> {
  const path = join(root, PATHS.progress);
  const lines = existsSync(path) ? (await readText(path)).split(/\r\n?|\n/) : [];
  const byId = new Map<string, Attempt>();
  const badLines: number[] = [];
  for (const [index, line] of lines.entries()) {
    if (line.trim() === "") continue;
    try {
      const attempt = Attempt.parse(JSON.parse(line.trim()));
      byId.set(attempt.id, attempt);
    } catch {
      badLines.push(index + 1);
    }
  }
  return { attempts: [...byId.values()].sort((a, b) => a.time.localeCompare(b.time)), badLines };
}

export function recordAttempt(root: string, attempt: NewAttempt): Promise<void> {
  return append(root, [{ id: randomUUID(), learner: learnerName(), time: new Date().toISOString(), ...attempt }]);
}

/** Adds the attempts of another log that this one lacks. */
export async function mergeAttempts(root: string, others: Attempt[]): Promise<void> {
  const known = new Set((await readProgress(root)).attempts.map(({ id }) => id));
  const missing = others.filter(({ id }) => !known.has(id));
  if (missing.length > 0) await append(root, missing);
}

async function append(root: string, attempts: Attempt[]): Promise<void> {
  const path = join(root, PATHS.progress);
  await mkdir(dirname(path), { recursive: true });
  const log = existsSync(path) ? await readText(path) : "";
  const lines = attempts.map((attempt) => `${JSON.stringify(attempt)}\n`).join("");
  await appendFile(path, `${log === "" || log.endsWith("\n") ? "" : "\n"}${lines}`);
}

function learnerName(): string {
  try {
    return userInfo().username;
  } catch {
    return "learner";
  }
}
