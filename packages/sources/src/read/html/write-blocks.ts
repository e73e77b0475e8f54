import { type AnyNode, type Element, isTag } from "domhandler";
import { anchorOf } from "./anchor-of.ts";
import { BLOCK_TAGS, classOf, contains, HEADING_TAG, squeeze, textOf } from "./dom.ts";
import type { OutlineWriter } from "./outline-writer.ts";
import { writeCode } from "./write-code.ts";
import { writeInline } from "./write-inline.ts";
import { isDataTable, writeTable } from "./write-table.ts";

interface Nesting {
  lists: number;
  definitions: number;
}

/** A definition with an anchor, such as a function in an API reference, ranks below every real heading. */
const DEFINITION_DEPTH = 7;
const MAX_TITLE_LENGTH = 300;
const CALLOUT_TITLE_CLASS = /(admonition|callout|alert|custom-block)-?(title|heading)/i;
const CALLOUT_CLASS = /(^|\s)(admonition|note|tip|warning|caution|important|danger|callout)(\s|$)/;
const blockHolders = new WeakSet<Element>();

/** Writes the content as flat Markdown: code inside a list or a callout is not indented, so its lines stay exact. */
export function writeBlocks(
  nodes: AnyNode[],
  out: OutlineWriter,
  nesting: Nesting = { lists: 0, definitions: 0 },
): void {
  for (const node of nodes) {
    if (!isTag(node) || !holdsBlock(node)) {
      out.inline(writeInline(node));
      continue;
    }
    out.endParagraph();
    if (node.name === "pre") out.block("code", writeCode(node));
    else if (isCalloutTitle(node)) out.block("prose", `**${squeeze(textOf(node)).replace(/:$/, "")}:**`);
    else if (HEADING_TAG.test(node.name)) writeHeading(node, out);
    else if (node.name === "ul" || node.name === "ol") writeList(node, out, nesting);
    else if (node.name === "dl") writeDefinitions(node, out, nesting);
    else if (node.name === "table" && isDataTable(node)) writeTable(node, out);
    else writeBlocks(node.children, out, nesting);
    out.endParagraph();
  }
}

/** Remembers each yes, or every wrapper on the way down to a block would search all that it wraps again. */
function holdsBlock(node: Element): boolean {
  if (isBlock(node) || blockHolders.has(node)) return true;
  const holds = node.children.some((child) => isTag(child) && holdsBlock(child));
  if (holds) blockHolders.add(node);
  return holds;
}

function isBlock({ name }: Element): boolean {
  return BLOCK_TAGS.has(name);
}

/** It becomes a lead-in: it stays with the callout's text, and does not head the rest of the section. */
function isCalloutTitle(node: Element): boolean {
  const { name, parent } = node;
  if (HEADING_TAG.test(name)) return parent !== null && isTag(parent) && CALLOUT_CLASS.test(classOf(parent));
  return CALLOUT_TITLE_CLASS.test(classOf(node));
}

function writeHeading(node: Element, out: OutlineWriter): void {
  const title = squeeze(textOf(node)).slice(0, MAX_TITLE_LENGTH);
  if (title !== "")
    out.heading({ depth: Number(node.name[1]), title, anchor: anchorOf(node) }, squeeze(writeInline(node)));
}

function writeList(list: Element, out: OutlineWriter, nesting: Nesting): void {
  let number = Number.parseInt(list.attribs.start ?? "", 10) || 1;
  for (const item of list.children) {
    if (!isTag(item) || item.name !== "li") {
      writeBlocks([item], out, nesting);
      continue;
    }
    out.endParagraph();
    out.marker = "  ".repeat(Math.min(nesting.lists, 8)) + (list.name === "ol" ? `${number++}. ` : "- ");
    writeBlocks(item.children, out, { ...nesting, lists: nesting.lists + 1 });
    out.endParagraph();
    out.marker = "";
  }
}

function writeDefinitions(list: Element, out: OutlineWriter, nesting: Nesting): void {
  const depth = DEFINITION_DEPTH + nesting.definitions;
  const entries = list.children.filter(isTag);
  const lastDescribed = entries.findLastIndex((entry) => entry.name === "dd" && textOf(entry).trim() !== "");
  let open = false;
  for (const [index, entry] of entries.entries()) {
    if (entry.name === "dt" && entries[index - 1]?.name !== "dt") {
      const anchor = entry.attribs.id ?? entry.children.filter(isTag).find(({ attribs }) => attribs.id)?.attribs.id;
      const title = squeeze(textOf(entry));
      if (open) out.closeHeadings(depth);
      open = anchor !== undefined && title !== "" && index < lastDescribed && !contains(entry, isBlock);
      if (open) {
        out.heading({ depth, title: title.slice(0, MAX_TITLE_LENGTH), anchor: anchor ?? "" }, title);
        continue;
      }
    }
    writeBlocks([entry], out, { ...nesting, definitions: nesting.definitions + 1 });
  }
  if (open) out.closeHeadings(depth);
}
