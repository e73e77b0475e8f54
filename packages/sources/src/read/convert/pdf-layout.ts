import type { StructuredTextItem as Item } from "unpdf";
import { fenced } from "../fences.ts";
import { markdownTable } from "../markdown-table.ts";

/** A space wider than this many times the type's size stands between columns. */
const COLUMN_GAP = 1.2;
const MAX_INDENT = 200;

export interface Piece {
  kind: "prose" | "code";
  text: string;
}

interface Cell {
  left: number;
  right: number;
  text: string;
}

interface Line {
  /** Those that show something. */
  items: [Item, ...Item[]];
  text: string;
  cells: Cell[];
  isCode: boolean;
}

/** A PDF has only words at positions, so code is told by its even type, and a table by gaps that line up. */
export function layOut(items: Item[]): Piece[] {
  const lines = linesOf(items);
  const pieces: Piece[] = [];
  for (let at = 0; at < lines.length; ) {
    const codeEnd = lines.findIndex((line, index) => index >= at && !line.isCode);
    const code = lines.slice(at, codeEnd < 0 ? undefined : codeEnd);
    const rows = code.length > 0 ? [] : rowsFrom(lines, at);
    const last = pieces.at(-1);
    if (code.length > 0) pieces.push({ kind: "code", text: fenced(codeOf(code)) });
    else if (rows.length > 0) pieces.push({ kind: "prose", text: tableOf(rows) });
    else if (last?.kind === "prose" && !last.text.startsWith("| ")) last.text += `\n${lines[at]?.text}`;
    else pieces.push({ kind: "prose", text: lines[at]?.text ?? "" });
    at += code.length || rows.length || 1;
  }
  return pieces;
}

function linesOf(items: Item[]): Line[] {
  const runs: Item[][] = [[]];
  for (const item of items) {
    runs.at(-1)?.push(item);
    if (item.hasEOL) runs.push([]);
  }
  return runs.flatMap((run): Line[] => {
    const [first, ...others] = run.filter(({ str }) => str.trim() !== "");
    if (!first) return [];
    const items: Line["items"] = [first, ...others];
    const text = run.map(({ str }) => str).join("");
    return [{ items, text, cells: cellsOf(run), isCode: items.every(({ fontFamily }) => fontFamily === "monospace") }];
  });
}

function cellsOf(run: Item[]): Cell[] {
  const cells: Cell[] = [];
  for (const { str, x, width, fontSize } of run) {
    const last = cells.at(-1);
    if (str.trim() !== "" && (!last || x - last.right > fontSize * COLUMN_GAP))
      cells.push({ left: x, right: x + width, text: str });
    else if (last) Object.assign(last, { text: last.text + str, right: str.trim() ? x + width : last.right });
  }
  return cells;
}

/** Each word goes to the column that its position gives, and a gap of a line or more is a blank line. */
function codeOf(lines: Line[]): string {
  const left = lines.reduce((least, { items }) => Math.min(least, items[0].x), Infinity);
  const written = lines.map(({ items }, index) => {
    const [{ y, fontSize, width, str }] = items;
    const columnOf = (x: number): number => Math.min(Math.round((x - left) / (width / str.length)) || 0, MAX_INDENT);
    const text = items.reduce((line, item) => line.padEnd(columnOf(item.x)) + item.str, "");
    return (lines[index - 1]?.items[0].y ?? y) - y > fontSize * 1.9 ? `\n${text}` : text;
  });
  return written.join("\n");
}

/** The table that starts at a line, if one does. A line of one cell belongs to it while it lies close and in one column. */
function rowsFrom(lines: Line[], start: number): Line[] {
  const head = lines[start];
  if (!head || head.cells.length < 2) return [];
  const rows = [head];
  for (const line of lines.slice(start + 1)) {
    const [{ y, fontSize }] = line.items;
    const drop = (rows.at(-1)?.items[0].y ?? y) - y;
    const isAligned = line.cells.every((cell) => head.cells.filter((column) => overlap(cell, column)).length <= 1);
    if (!isAligned || drop < 0 || drop > fontSize * 3.5) break;
    rows.push(line);
  }
  const end = rows.findLastIndex(({ cells }) => cells.length > 1) + 1;
  return end > 1 ? rows.slice(0, end) : [];
}

function tableOf(rows: Line[]): string {
  // Fuller rows say where the columns are. A cell under none of them starts another.
  const columns: Cell[] = [];
  for (const cell of rows.toSorted((a, b) => b.cells.length - a.cells.length).flatMap(({ cells }) => cells)) {
    if (!columns.some((column) => overlap(cell, column))) columns.push(cell);
  }
  columns.sort((a, b) => a.left - b.left);
  const textsOf = ({ cells }: Line): string[] => {
    const byColumn = Map.groupBy(cells, (cell) => columns.find((column) => overlap(cell, column)));
    return columns.map((column) => (byColumn.get(column) ?? []).map(({ text }) => text.trim()).join(" "));
  };
  return markdownTable(rows.map(textsOf));
}

function overlap(a: Cell, b: Cell): boolean {
  return a.left <= b.right && b.left <= a.right;
}
