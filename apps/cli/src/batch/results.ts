import { existsSync } from "node:fs";
import { realpath } from "node:fs/promises";
import { join } from "node:path";
import { plainText, UsageError } from "@coursewright/contracts";
import { readJson, replaceFile } from "@coursewright/course/folder";
import { stringify } from "csv-stringify/sync";
import pLimit from "p-limit";
import { z } from "zod";
import { COLUMNS, FIELDS, GUESSED, RESULT_COLUMNS } from "./columns.ts";
import type { Row } from "./plan-rows.ts";
import { guardText } from "./spreadsheet-text.ts";

export const RESULTS = "results.csv";
export const FAILED = "failed.csv";
/** The lines of the finished courses, whichever file asked for them. It also marks the folder as a batch's. */
export const FINISHED = ".learn-batch.json";

const Line = z.record(z.string(), z.string());
type Line = z.infer<typeof Line>;

const HEADER = ["row", "request", ...RESULT_COLUMNS.slice(1), ...FIELDS.slice(1).map((field) => COLUMNS[field][0])];

export function needsAnotherRun({ outcome }: Row): boolean {
  return outcome.status === "failed" || outcome.status === "paused";
}

/** Returns the way to bring the two files up to date with `rows`. Until that is called, nothing is written. */
export async function openResults(out: string, source: string, rows: Row[]): Promise<() => Promise<void>> {
  const isOurs = existsSync(join(out, FINISHED));
  const foreign = [RESULTS, FAILED].find((name) => !isOurs && existsSync(join(out, name)));
  if (foreign) throw new UsageError(`${out} already holds a ${foreign}. Name another folder with --out.`);
  const folders = new Set(rows.map(({ work, outcome }) => work?.folder ?? outcome.folder));
  const earlier = (isOurs ? await readJson(join(out, FINISHED), z.array(Line)) : [])
    .filter(({ folder = "" }) => !folders.has(folder) && existsSync(folder))
    .map((line) => ({ ...line, row: "" }));
  // When the file of failed rows is the one being read, a kill must not cost it the rows that have yet to run.
  const [given, failed] = await Promise.all(
    [source, join(out, FAILED)].map((path) => realpath(path).catch(() => path)),
  );
  const isLeft = (row: Row): boolean => needsAnotherRun(row) || (given === failed && row.outcome.status === "pending");

  const inTurn = pLimit(1);
  return () =>
    inTurn(async () => {
      const lines = [...rows.map(lineOf), ...earlier] as Line[];
      await replaceFile(join(out, FINISHED), JSON.stringify(lines.filter(({ status }) => status === "ready")));
      await replaceFile(join(out, RESULTS), csvOf(lines));
      await replaceFile(join(out, FAILED), csvOf(rows.filter(isLeft).map(lineOf)));
    });
}

function lineOf({ number, cells, outcome }: Row): Line {
  return {
    ...Object.fromEntries(FIELDS.map((field) => [COLUMNS[field][0], cells[field] ?? ""])),
    row: String(number),
    status: outcome.status,
    reason: plainText(outcome.reason ?? ""),
    spent_usd: outcome.courseId && outcome.status !== "pending" ? outcome.spentUsd.toFixed(4) : "",
    folder: outcome.folder ?? "",
    course_id: outcome.courseId ?? "",
  };
}

/** Without the byte-order mark, Excel would not read it as UTF-8. */
function csvOf(lines: Line[]): string {
  const header = HEADER.filter((name) => !GUESSED.some((field) => field === name) || lines.some((line) => line[name]));
  const cells = lines.map((line) => header.map((name) => guardText(line[name] ?? "")));
  return stringify([header, ...cells], { bom: true, quoted_match: /[^\w.-]/, record_delimiter: "windows" });
}
