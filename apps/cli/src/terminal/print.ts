import { homedir } from "node:os";
import { stripVTControlCharacters, styleText } from "node:util";
import { oneLine, plainText } from "@coursewright/contracts/plain-text";

export type Style = Parameters<typeof styleText>[0];

/** What to type to run this program, quoted for a shell. */
export const LEARN: string = process.env.LEARN_COMMAND || "learn";

/** A piece of a line. Its text may come from anyone: only the style that we give it reaches the terminal as a code. */
export type Piece = string | { style: Style; text: string } | { /** Made only by `painted`. */ painted: string };

export function styled(style: Style, text: string): Piece {
  return { style, text };
}

export function textOf(piece: Piece): string {
  if (typeof piece === "string") return plainText(piece);
  return "painted" in piece ? stripVTControlCharacters(piece.painted) : plainText(piece.text);
}

/** With the codes of its style, which each of its lines opens and closes. */
export function painted(piece: Piece): string {
  if (typeof piece === "string") return textOf(piece);
  if ("painted" in piece) return piece.painted;
  return textOf(piece).replace(/.+/g, (line) => styleText(piece.style, line, { validateStream: false }));
}

/** False in a pipe, with `NO_COLOR` and in a dumb terminal. */
export function hasColour(stream: NodeJS.WriteStream = process.stdout): boolean {
  return styleText("bold", "x", { stream }) !== "x";
}

function write(stream: NodeJS.WriteStream, lines: Piece[][]): void {
  const shown = hasColour(stream) ? painted : textOf;
  stream.write(lines.map((line) => `${line.map(shown).join("")}\n`).join(""));
}

/** Many lines in one write. */
export function sayLines(lines: Piece[][]): void {
  write(process.stdout, lines);
}

export type Say = (...pieces: Piece[]) => void;

export const say: Say = (...pieces) => write(process.stdout, [pieces]);
export const warn: Say = (...pieces) => write(process.stderr, [pieces]);

/** With `--json`, standard output holds the result alone. */
export function narrator({ json }: { json?: boolean | undefined }): Say {
  return json ? warn : say;
}

let hasPrintedJson = false;

/** A script reads one value, so a result that was printed before the error stands alone. */
export function printJsonError(error: string): void {
  if (!hasPrintedJson) printJson({ error });
}

/** JSON escapes the first 32 control characters itself. A terminal obeys the others too. */
export function printJson(value: unknown): void {
  const json = JSON.stringify(value, null, 2).replace(
    /[\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  hasPrintedJson = true;
  process.stdout.write(`${json}\n`);
}

/** A path as it can be typed into a shell. */
export function typedPath(path: string): string {
  const home = `${homedir()}/`;
  const [start, rest] = path.startsWith(home) ? ["~/", path.slice(home.length)] : ["", path];
  return start + (/^[\w./@+-]+$/.test(rest) ? rest : `'${rest.replaceAll("'", "'\\''")}'`);
}

/** Lines of aligned columns. A column of numbers or amounts is set flush right. */
export function columns(rows: string[][]): string[] {
  const cells = rows.map((row) => row.map(oneLine));
  const column = (index: number): string[] => cells.map((row) => row[index] ?? "");
  return cells.map((row) =>
    row
      .map((cell, index) => {
        const width = Math.max(...column(index).map((each) => each.length));
        const isNumeric = column(index)
          .slice(1)
          .every((each) => /^\$?[\d,.]+$/.test(each));
        return isNumeric && index > 0 && cells.length > 1 ? cell.padStart(width) : cell.padEnd(width);
      })
      .join("  ")
      .trimEnd(),
  );
}
