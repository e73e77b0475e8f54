import { countOf, UsageError } from "@coursewright/contracts";
import { type Cells, type Field, matchColumns, type RawRow, type Sheet } from "../columns.ts";
import { unguardText } from "../spreadsheet-text.ts";
import { type CsvRecord, splitRecords } from "./split-records.ts";

const DELIMITERS = [",", ";", "\t", "|"];
/** How far down the header may be, below a title. */
const HEADER_LINES = 20;

export interface Header {
  /** Its line, from 0. */
  at: number;
  delimiter: string;
  names: string[];
}

/** The line that names a request column and the most others. Of two as good, the one with more cells, then the first. */
export function findHeader(lines: string[], delimiters = DELIMITERS): Header | undefined {
  const candidates = lines.slice(0, HEADER_LINES).flatMap((line, at) =>
    delimiters.flatMap((delimiter) => {
      const names = splitRecords(line, delimiter, 1)[0]?.cells ?? [];
      const { places } = matchColumns(names);
      return places.has("request") ? { at, delimiter, names, known: places.size } : [];
    }),
  );
  return candidates.sort((a, b) => b.known - a.known || (a.at === b.at ? b.names.length - a.names.length : 0))[0];
}

export function readTable(lines: string[], { at, delimiter, names }: Header): Sheet {
  const { places, unused, twice } = matchColumns(names);
  if (twice !== undefined) throw new UsageError(`Two columns are named ${twice}. Remove or rename one.`);
  const above = lines.slice(0, at).filter(hasWords).length;
  const notes = [
    ...(above > 0 ? [`Not read: ${countOf(above, "line")} above the header.`] : []),
    ...(unused.length > 0 ? [`Columns that are not used: ${unused.join(", ")}.`] : []),
  ];
  const rows: RawRow[] = [];
  for (const [index, record] of splitRecords(lines.slice(at + 1).join("\n"), delimiter, lines.length).entries()) {
    const number = at + index + 2;
    const isHeader = record.cells?.join() === names.join();
    if (!hasWords(record.text) || isHeader) continue;
    if (/^#\s/.test(record.text) || isTotal(record)) notes.push(`Not read: row ${number}, ${record.text}`);
    else rows.push({ number, ...cellsOf(record, names, places) });
  }
  return { rows, notes };
}

/** False for a row of empty cells, and for a Markdown table's rule. */
export function hasWords(text: string): boolean {
  return /[\p{L}\p{N}]/u.test(text);
}

function isTotal({ cells = [] }: CsvRecord): boolean {
  return /^(grand |sub)?(totals?|sum):?$/i.test(cells.find(hasWords) ?? "");
}

function cellsOf({ text, cells }: CsvRecord, names: string[], places: Map<Field, number>): Omit<RawRow, "number"> {
  if (!cells) return { cells: { unread: text }, problem: "A quote is opened and not closed." };
  if (cells.slice(names.length).some((cell) => cell.trim() !== "")) {
    // With one column, a comma can only be part of the request.
    if (names.length === 1) return { cells: { request: text } };
    const problem = `It has ${cells.length} cells, and the header has ${names.length}. Put quotes around a cell that holds the separator.`;
    return { cells: { unread: text }, problem };
  }
  const named: Cells = {};
  for (const [field, place] of places) named[field] = unguardText(cells[place] ?? "");
  return { cells: named };
}
