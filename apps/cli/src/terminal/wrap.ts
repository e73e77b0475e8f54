import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";
import { type Piece, painted, textOf } from "./print.ts";

export { stringWidth as widthOf };

const NARROWEST = 20;
/** Longer lines of prose are hard to read, however wide the window. */
const WIDEST = 100;

/** The terminal's columns, or `COLUMNS`. A pipe has no edge, so that a search finds a sentence whole. */
export function screenWidth(): number {
  const columns = process.stdout.isTTY ? process.stdout.columns || 80 : Number(process.env.COLUMNS);
  return columns > 0 ? Math.max(NARROWEST, columns) : Number.POSITIVE_INFINITY;
}

export function pageWidth(): number {
  const width = screenWidth();
  return Number.isFinite(width) ? Math.min(width, WIDEST) : width;
}

export function lineWidth(line: Piece[]): number {
  return stringWidth(line.map(textOf).join(""));
}

/** Cuts a text to `width` cells, and marks the cut. */
export function clip(text: string, width: number): string {
  if (stringWidth(text) <= width) return text;
  return `${wrapAnsi(text, Math.max(1, Math.floor(width) - 1), { hard: true, wordWrap: false }).split("\n")[0]}…`;
}

/** Breaks at spaces, and within a word only when it is wider than a line. A line that fits keeps its indent. */
export function wrap(pieces: Piece[], width: number): Piece[][] {
  return pieces
    .map(painted)
    .join("")
    .split("\n")
    .flatMap((line) => (stringWidth(line) > width ? wrapAnsi(line, width, { hard: true }).split("\n") : line))
    .map((line) => (line === "" ? [] : [{ painted: line }]));
}

/** Sets lines in, with `label` before the first. */
export function hang(label: Piece, lines: Piece[][]): Piece[][] {
  const margin = " ".repeat(stringWidth(textOf(label)));
  return lines.map((line, index) => (index === 0 ? [label, ...line] : line.length > 0 ? [margin, ...line] : line));
}
