import { matchColumns, type RawRow, type Sheet } from "../columns.ts";
import { hasWords } from "./read-table.ts";

const BULLET =
  /^\s*(?:(?:[-*+–—]|\(?\d{1,4}[.):]|\d{1,4}(?=\t)|\d{1,4} [-–])\s+|[•◦▪‣·●○■☐☑]\s*|(?=\[[ x]\]\s))(?:\[[ x]\]\s+)?/i;
const COMMENT = /^\s*(#+(\s|$)|\/\/)/;

export function withoutBullet(line: string): string {
  return line.replace(BULLET, "").trim();
}

/** One request a line. Under a bullet, an indented line goes on with the one above. */
export function readList(lines: string[]): Sheet {
  const rows: RawRow[] = [];
  const notes: string[] = [];
  const items = lines.filter(
    (line) => hasWords(line) && !COMMENT.test(line) && (BULLET.test(line) || /^\S/.test(line)),
  );
  // One dash at the end of a plain list does not make titles of the lines above it.
  const isBulleted = items.filter((line) => BULLET.test(line)).length * 2 > items.length;
  let open: RawRow | undefined;
  for (const [index, line] of lines.entries()) {
    const text = unquoted(withoutBullet(line));
    const hasBullet = BULLET.test(line);
    const isTitle = rows.length === 0 && (isBulleted || matchColumns([text]).places.has("request"));
    if (!hasWords(text) || COMMENT.test(line)) open = undefined;
    else if (open && !hasBullet && /^\s/.test(line)) open.cells.request += ` ${text}`;
    else if (!hasBullet && (isTitle || text.endsWith(":"))) notes.push(`Not read: the heading ${text}`);
    else {
      rows.push({ number: index + 1, cells: { request: text } });
      open = hasBullet ? rows.at(-1) : undefined;
    }
  }
  return { rows, notes };
}

/** A spreadsheet puts quotes around a line that holds a comma, and doubles those within. */
function unquoted(text: string): string {
  return /^"(?:[^"]|"")*"$/.test(text) ? text.slice(1, -1).replaceAll('""', '"') : text;
}
