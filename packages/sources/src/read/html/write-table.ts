import { type Element, isTag } from "domhandler";
import { MAX_PAGE_BYTES, MEGABYTE } from "../../format.ts";
import { markdownTable } from "../markdown-table.ts";
import { Refusal } from "../outline.ts";
import { contains, findAll, HEADING_TAG, squeeze } from "./dom.ts";
import type { OutlineWriter } from "./outline-writer.ts";
import { writeInline } from "./write-inline.ts";

const MAX_COLUMN_SPAN = 100;

/** A table that holds code, headings or other tables is there for layout, and is read cell by cell. */
export function isDataTable(table: Element): boolean {
  return !contains(table, ({ name }) => name === "pre" || name === "table" || HEADING_TAG.test(name));
}

export function writeTable(table: Element, out: OutlineWriter): void {
  for (const caption of findAll(table, ({ name }) => name === "caption"))
    out.block("prose", squeeze(writeInline(caption)));
  const grid = gridOf(
    findAll(table, ({ name }) => name === "tr"),
    MAX_PAGE_BYTES - out.length,
  );
  const rows = grid.filter((cells) => cells.some((cell) => cell !== ""));
  if (rows.length > 0) out.block("prose", markdownTable(rows));
}

/** A merged cell is repeated in each place that it covers, so every row stands by itself. One that fills a row is a title. */
function gridOf(rows: Element[], room: number): string[][] {
  const grid = rows.map((): string[] => []);
  let length = 0;
  for (const [top, row] of rows.entries()) {
    const cells = row.children.filter(isTag);
    let left = 0;
    for (const cell of cells) {
      while (grid[top]?.[left] !== undefined) left++;
      const text = squeeze(writeInline(cell));
      const isTitle = cells.length === 1 && grid[top]?.length === 0;
      const width = Math.min(Math.max(Number.parseInt(cell.attribs.colspan ?? "", 10) || 1, 1), MAX_COLUMN_SPAN);
      const height =
        cell.attribs.rowspan === "0" ? rows.length : Math.max(Number.parseInt(cell.attribs.rowspan ?? "", 10) || 1, 1);
      for (let down = top; down < top + height && rows[down]?.parent === row.parent; down++) {
        const covered = grid[down] ?? [];
        length += (text.length + 3) * width + Math.max(left - covered.length, 0) * 3;
        if (length > room) throw new Refusal(`its tables unfold to over the limit of ${MAX_PAGE_BYTES / MEGABYTE} MB`);
        for (let across = 0; across < width; across++) covered[left + across] = isTitle && across > 0 ? "" : text;
      }
    }
  }
  return grid.map((cells) => Array.from(cells, (cell) => cell ?? ""));
}
