import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { messageOf, UsageError } from "@coursewright/contracts";
import { decodeText } from "@coursewright/sources/decode";
import { matchColumns, type Sheet } from "../columns.ts";
import { readJsonRows } from "./read-json-rows.ts";
import { readList, withoutBullet } from "./read-list.ts";
import { findHeader, type Header, readTable } from "./read-table.ts";

const MAX_BYTES = 20_000_000;
const MAX_ROWS = 2000;

const SAVE_AS = "Save it as CSV, or as plain text with one request a line.";
const OTHER_FORMATS: [start: RegExp, what: string][] = [
  [/^(PK[^ -~]{2}|\xD0\xCF.\xE0)/, "a workbook or a document"],
  [/^%PDF-/, "a PDF"],
  [/^\{\\rtf/, "rich text"],
  [/^(\xEF\xBB\xBF)?\s*<(\?xml|!doctype|html|table)/i, "HTML or XML"],
];
const FAULTS: Record<string, string> = {
  ENOENT: "It does not exist.",
  EISDIR: "It is a folder.",
  EACCES: "Permission denied.",
};

/** Reads a batch's file. A fault in one row stays in that row; one that leaves the whole in doubt is a `UsageError`. */
export async function readSheet(path: string): Promise<Sheet> {
  try {
    const sheet = parseSheet(await buffer(createReadStream(path, { end: MAX_BYTES })), path);
    if (sheet.rows.length > MAX_ROWS) throw new UsageError(`It is over the limit of ${MAX_ROWS} rows. Split it.`);
    return sheet;
  } catch (error) {
    const code = error instanceof Error && "code" in error ? String(error.code) : "";
    throw new UsageError(`Cannot read ${path}. ${FAULTS[code] ?? messageOf(error)}`);
  }
}

function parseSheet(bytes: Buffer, name: string): Sheet {
  if (bytes.length > MAX_BYTES) throw new UsageError(`It is over the limit of ${MAX_BYTES / 1_000_000} MB.`);
  const other = OTHER_FORMATS.find(([start]) => start.test(bytes.toString("latin1", 0, 100)));
  if (other) throw new UsageError(`It is ${other[1]}. ${SAVE_AS}`);
  // Pasted from a chat, it may still have its code fence.
  const text = decode(bytes).replace(/^```\w*(\n[\s\S]*\n)```\s*$/, "$1");
  if (/\.(json|jsonl|ndjson)$/i.test(name) || /^\s*(\{|\[\s*["{])/.test(text)) return readJsonRows(text);

  const lines = text.split("\n");
  const separator = /^"?sep=(.)"?[,;\t]*$/i.exec(lines[0] ?? "")?.[1];
  if (separator) lines.shift();
  const isCsv = separator !== undefined || /\.[ct]sv$/i.test(name);
  const header = findHeader(lines, separator ? [separator] : undefined);
  // In a list, "Course, advanced" is no header, and a lone "Topics" is only a heading.
  const isSure = ({ at, names }: Header): boolean =>
    matchColumns(names).places.size > 1 || (names.length > 1 && !/[,;] /.test(lines[at] ?? ""));
  if (header && (isCsv || isSure(header))) return readTable(lines, header);

  const split = lines.findIndex((line) => looksSplit(withoutBullet(line), isCsv));
  if (split < 0) return readList(lines);
  throw new UsageError(
    `Line ${split + 1} has several columns, and no header names one of them request. Add a header such as request,docs,lessons, or name a plain list .txt and take its tabs out.`,
  );
}

function decode(bytes: Buffer): string {
  try {
    // Files that were joined end to end have a byte-order mark in the middle.
    return decodeText(bytes).replaceAll("\uFEFF", "");
  } catch (error) {
    throw new UsageError(`It seems that ${messageOf(error)}. ${SAVE_AS}`);
  }
}

/** A person puts a space after a comma, and a spreadsheet does not. */
function looksSplit(line: string, isCsv: boolean): boolean {
  if (line.includes("\t") || /[,;]"?https?:\/\//.test(line)) return true;
  return isCsv && /[,;][^\s,;]/.test(line.replace(/"[^"]*"/g, "quoted"));
}
