import { existsSync } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { messageOf, UsageError } from "@coursewright/contracts";
import type { z } from "zod";

const MAX_BYTES = 50_000_000;

export async function readText(path: string, maxBytes = MAX_BYTES): Promise<string> {
  if ((await stat(path)).size > maxBytes) throw new UsageError(`${path} is over the limit of ${maxBytes / 1000} kB.`);
  return decodeSaved(await readFile(path));
}

/** Text as an editor may have saved it: UTF-8, or UTF-16 with its byte-order mark. */
export function decodeSaved(bytes: Uint8Array): string {
  const encoding =
    bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : bytes[0] === 0xfe && bytes[1] === 0xff ? "utf-16be" : "utf-8";
  return new TextDecoder(encoding).decode(bytes);
}

export async function readJson<Value>(path: string, schema: z.ZodType<Value>): Promise<Value> {
  let json: unknown;
  try {
    json = JSON.parse(await readText(path));
  } catch (error) {
    throw error instanceof UsageError ? error : new UsageError(`Cannot read ${path}: ${whyUnreadable(error)}.`);
  }
  const parsed = schema.safeParse(json);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw new UsageError(`${path} is not as it should be: ${issue?.path.join(".") || "the whole"}: ${issue?.message}.`);
}

/** A file of one JSON value a line, which may be missing. `badLines` count from 1. */
export async function readLines<Value>(
  path: string,
  schema: z.ZodType<Value>,
): Promise<{ values: Value[]; badLines: number[] }> {
  const values: Value[] = [];
  const badLines: number[] = [];
  for (const [index, line] of (existsSync(path) ? (await readText(path)).split(/\r\n?|\n/) : []).entries()) {
    try {
      if (line.trim() !== "") values.push(schema.parse(JSON.parse(line.trim())));
    } catch {
      badLines.push(index + 1);
    }
  }
  return { values, badLines };
}

/** The parser's own message quotes the file, which may hold a key. */
function whyUnreadable(error: unknown): string {
  if (error instanceof SyntaxError) return `it is not JSON${/ \(line \d+ column \d+\)/.exec(error.message)?.[0] ?? ""}`;
  return error instanceof Error && "code" in error && error.code === "ENOENT" ? "it is missing" : messageOf(error);
}
