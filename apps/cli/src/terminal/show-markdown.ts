import { treeOf } from "@coursewright/course/tree";
import type { List, PhrasingContent, RootContent, Table } from "mdast";
import { hasColour, type Piece, type Style, styled, textOf } from "./print.ts";
import { hang, lineWidth, pageWidth, widthOf, wrap } from "./wrap.ts";

type Line = Piece[];

const NARROWEST_BLOCK = 10;
const COLUMN_GAP = "  ";

/** The lines of a page. A link shows its text alone, and HTML is text like any other. */
export function markdownLines(markdown: string, width: number = pageWidth()): Line[] {
  return blocks(treeOf(markdown).children, width);
}

/** Markdown after a label such as `a) `, with its further lines set in. */
export function labelled(label: Piece, markdown: string): Line[] {
  const lines = markdownLines(markdown, Math.max(NARROWEST_BLOCK, pageWidth() - widthOf(textOf(label))));
  return hang(label, lines.length > 0 ? lines : [[]]);
}

function blocks(nodes: RootContent[], width: number, isTight = false): Line[] {
  return nodes
    .map((node) => block(node, Math.max(NARROWEST_BLOCK, width)))
    .filter((lines) => lines.length > 0)
    .flatMap((lines, index) => (index === 0 || isTight ? lines : [[], ...lines]));
}

function block(node: RootContent, width: number): Line[] {
  switch (node.type) {
    case "paragraph":
      return wrap(inline(node.children), width);
    case "heading": {
      const lines = wrap(inline(node.children, "bold"), width);
      const rule = (node.depth === 1 ? "═" : "─").repeat(Math.max(...lines.map(lineWidth)));
      return node.depth > 2 ? lines : [...lines, [styled("dim", rule)]];
    }
    // Code is never broken, so that it can be copied.
    case "code":
      return node.value
        .split("\n")
        .map((line) => (line === "" ? [] : [width < 60 ? "  " : "    ", styled("cyan", line)]));
    case "blockquote":
      return blocks(node.children, width - 2).map((line) => [styled("dim", line.length > 0 ? "│ " : "│"), ...line]);
    case "list":
      return list(node, width);
    case "table":
      return table(node, width);
    case "thematicBreak":
      return [[styled("dim", "─".repeat(Math.min(width, 40)))]];
    case "html":
      return wrap([node.value], width);
    default:
      return [];
  }
}

function list({ children: items, ordered, start, spread }: List, width: number): Line[] {
  const first = start ?? 1;
  const digits = String(first + items.length - 1).length;
  const isLoose = spread || items.some((item) => item.spread);
  return items.flatMap(({ children }, index) => {
    const label = ordered ? `${String(first + index).padStart(digits)}. ` : "• ";
    const lines = hang(label, blocks(children, width - label.length, !isLoose));
    return isLoose && index > 0 ? [[], ...lines] : lines;
  });
}

/** In columns where they fit. Otherwise each row is an entry, with the heading before each of its cells. */
function table({ children: [head, ...rows] }: Table, width: number): Line[] {
  const headings = head?.children.map(({ children }) => inline(children, "bold")) ?? [];
  const cells = rows.map((row) => headings.map((_, column) => inline(row.children[column]?.children ?? [])));
  const widths = headings.map((_, column) =>
    Math.max(...[headings, ...cells].map((row) => lineWidth(row[column] ?? []))),
  );
  if (widths.reduce((sum, each) => sum + COLUMN_GAP.length + each) > width) {
    return cells.flatMap((row) =>
      hang(
        "• ",
        row.flatMap((cell, column) => {
          const heading = headings[column] ?? [];
          return wrap(heading.length > 0 ? [...heading, ": ", ...cell] : cell, width - 2);
        }),
      ),
    );
  }
  const rule = widths.map((each) => [styled("dim", "─".repeat(each))]);
  return [headings, rule, ...cells].map((row) =>
    row.flatMap((cell, column) =>
      column === row.length - 1 ? cell : [...cell, " ".repeat((widths[column] ?? 0) - lineWidth(cell)) + COLUMN_GAP],
    ),
  );
}

function inline(nodes: PhrasingContent[], style?: Style): Piece[] {
  const piece = (text: string): Piece[] => [style ? styled(style, text) : text];
  return nodes.flatMap((node): Piece[] => {
    switch (node.type) {
      case "inlineCode":
        return hasColour() ? [styled("cyan", node.value)] : piece(`\`${node.value}\``);
      case "strong":
        return inline(node.children, "bold");
      case "emphasis":
        return inline(node.children, "italic");
      case "link":
        return inline(node.children, /^\[\d+\]$/.test(inline(node.children).map(textOf).join("")) ? "dim" : style);
      case "break":
        return ["\n"];
      case "image":
      case "imageReference":
        return piece(node.alt ?? "");
      default:
        if ("children" in node) return inline(node.children, style);
        return "value" in node ? piece(node.value.replace(/\s*\n\s*/g, " ")) : [];
    }
  });
}
