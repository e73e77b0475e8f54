import { componentLabeller } from "./component-label.ts";
import { frontMatterOf } from "./front-matter.ts";
import type { Outline } from "./outline.ts";
import { readMarkdown } from "./read-markdown.ts";

const FENCE = /^\s*(`{3,}|~{3,})/;
const MODULE_CODE = /^(import (["'{*]|\w+(,| from ))|export (const|let|var|class|default|function|async|[{*]))/;
const TAG_START = /^<\/?[A-Z]/;
const COMPONENT_TAG = /^<(\/?)([A-Z][\w.]*)(\s.*|\/)?>$/;
/** The most lines that one tag, import or export may take. */
const MAX_LINES = 400;

/**
 * Reads MDX without running it. Imports, comments and component tags go; what the components wrap stays, under their
 * labels. This works line by line because an MDX parser rejects a whole page for one stray brace.
 */
export function readMdx(source: string): Outline {
  const matter = source.slice(0, frontMatterOf(source).length);
  const lines = source.slice(matter.length).split("\n");
  const kept: string[] = [];
  // The indentation inside each open component, known from its first line. Markdown would take it for code.
  const indents: (number | undefined)[] = [0];
  const labelOf = componentLabeller();
  let fence = "";
  let isComment = false;
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] ?? "";
    const trimmed = line.trim();
    if (!fence && !isComment && MODULE_CODE.test(line) && !kept.at(-1)) {
      index = endOfModuleCode(lines, index);
      continue;
    }
    if (isComment || (!fence && /^\{\/\*(?!.*\*\/\}.)/.test(trimmed))) {
      isComment = !trimmed.includes("*/}");
      continue;
    }
    const tagLines = fence ? [] : tagAt(lines, index);
    const tag = COMPONENT_TAG.exec(tagLines.join(" "));
    if (tag) {
      const [whole, closing, name = "", attributes = ""] = tag;
      const label = closing ? "" : labelOf(name, attributes);
      kept.push(...(label ? ["", label, ""] : [""]));
      if (closing && indents.length > 1) indents.pop();
      if (!closing && !whole.endsWith("/>")) indents.push(undefined);
      index += tagLines.length - 1;
      continue;
    }
    const indent = line.length - line.trimStart().length;
    if (trimmed) indents[indents.length - 1] ??= indent;
    kept.push(line.slice(Math.min(indent, indents.at(-1) ?? 0)));
    if (!fence) fence = FENCE.exec(line)?.[1] ?? "";
    else if (trimmed.startsWith(fence) && /^[`~]+$/.test(trimmed)) fence = "";
  }
  return readMarkdown(matter + kept.join("\n"));
}

/** The blank line that ends an import or export. One inside its brackets does not, unless they never close. */
function endOfModuleCode(lines: string[], start: number): number {
  let depth = 0;
  for (const [offset, line] of lines.slice(start, start + MAX_LINES).entries()) {
    if (line.trim() === "" && depth <= 0) return start + offset;
    for (const [mark] of line.slice(0, 2000).matchAll(/"[^"]*"|'[^']*'|[{}[\]()]/g)) {
      if (mark.length === 1) depth += "{[(".includes(mark) ? 1 : -1;
    }
  }
  let end = start;
  while (end < lines.length && (lines[end]?.trim() || (depth <= 0 && lines.length - start <= MAX_LINES))) end++;
  return end;
}

/** The lines of the tag that starts at `index`, if they hold nothing else. Its attributes may hold any bracket. */
function tagAt(lines: string[], index: number): string[] {
  if (!TAG_START.test(lines[index]?.trim() ?? "")) return [];
  const taken: string[] = [];
  let depth = 0;
  let quote = "";
  for (const line of lines.slice(index, index + MAX_LINES).map((each) => each.trim())) {
    for (const { 0: mark, index: at } of line.matchAll(/["'{}<>]/g)) {
      if (quote) quote = mark === quote ? "" : quote;
      else if (mark === "{" || mark === "}") depth += mark === "{" ? 1 : -1;
      else if (depth > 0 || (at === 0 && taken.length === 0)) continue;
      else if (mark === "<" || mark === ">") return mark === ">" && at === line.length - 1 ? [...taken, line] : [];
      else quote = mark;
    }
    taken.push(line);
  }
  return [];
}
