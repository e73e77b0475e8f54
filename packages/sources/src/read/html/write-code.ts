import { type Element, isTag, isText } from "domhandler";
import { fenced } from "../fences.ts";
import { BLOCK_TAGS, classOf, contains, textOf } from "./dom.ts";

/** Highlighters wrap each line in an element, and some leave the line break to the style sheet. */
const LINE_CLASS = /(^|\s)(line|code-line|token-line|ec-line|cm-line|view-line)(\s|$)/;
const REMOVED_CLASS = /(^|[\s_-])(remove|removed|del|deleted|deletion)([\s_-]|$)/;
const ADDED_CLASS = /(^|[\s_-])(add|added|ins|inserted|addition)([\s_-]|$)/;
const LANGUAGE_CLASS = /(?:^|\s)(?:language|lang|highlight-source|highlight)-([\w+#-]{1,30})/;
const NO_LANGUAGE = /^(default|none|text|plaintext)$/;

/**
 * A `<pre>` as a fenced block, with its lines exactly as a browser shows them. Empty if it shows nothing. Where only
 * colour says that a line is removed, the block becomes a diff.
 */
export function writeCode(pre: Element): string {
  const isDiff = contains(pre, (node) => isLine(node) && signOf(node) === "-");
  const lines = shownText(pre, isDiff).replaceAll("\u00a0", " ").replace(/^\n+/, "").split("\n");
  const code = lines.slice(0, lines.findLastIndex((line) => line.trim() !== "") + 1).join("\n");
  return code === "" ? "" : fenced(code, isDiff ? "diff" : languageOf(pre));
}

export function isLine(node: Element): boolean {
  return LINE_CLASS.test(classOf(node)) || "data-line" in node.attribs;
}

/** Empty for a line that already starts with its sign. */
function signOf(line: Element): string {
  const sign = REMOVED_CLASS.test(classOf(line)) ? "-" : ADDED_CLASS.test(classOf(line)) ? "+" : " ";
  return sign !== " " && textOf(line).startsWith(sign) ? "" : sign;
}

function shownText(pre: Element, isDiff: boolean): string {
  const chunks: string[] = [];
  // True when the last line break came from the end of an element, so that one written after it is the same break.
  let justBroke = false;
  let sign = "";
  const add = (text: string): void => {
    const fresh = justBroke ? text.replace(/^\n/, "") : text;
    if (fresh !== "") chunks.push(sign + fresh);
    if (fresh !== "") sign = "";
    if (text !== "") justBroke = false;
  };
  const atLineStart = (): boolean => chunks.at(-1)?.endsWith("\n") ?? true;
  const visit = (parent: Element): void => {
    for (const node of parent.children) {
      if (isText(node)) add(node.data);
      else if (!isTag(node)) continue;
      else if (node.name === "br") add("\n");
      // Prism props an empty line open with a line feed in an inline block, where it breaks no line.
      else if (node.attribs.style?.includes("inline-block") && textOf(node) === "\n") continue;
      else if (BLOCK_TAGS.has(node.name) || isLine(node)) {
        if (!atLineStart() && node.name !== "td") chunks.push("\n");
        const before = chunks.length;
        justBroke = false;
        if (isDiff && isLine(node)) sign = signOf(node);
        visit(node);
        if (node.name === "td" || (chunks.length > before && atLineStart())) continue;
        chunks.push("\n");
        justBroke = true;
      } else if (node.name === "del" || node.name === "s") {
        add("[-");
        visit(node);
        add("-]");
      } else {
        // A block may hold the same example twice, one `<code>` for each module system.
        if (
          node.name === "code" &&
          node.prev &&
          isTag(node.prev) &&
          node.prev.name === "code" &&
          /language-/.test(classOf(node))
        )
          add("\n\n");
        visit(node);
      }
    }
  };
  visit(pre);
  return chunks.join("");
}

function languageOf(pre: Element): string {
  for (const node of [pre.children.find(isTag), pre, pre.parent, pre.parent?.parent]) {
    if (!node || !isTag(node)) continue;
    const name = node.attribs["data-language"] ?? node.attribs["data-lang"] ?? LANGUAGE_CLASS.exec(classOf(node))?.[1];
    if (name && /^[\w+#-]{1,30}$/.test(name)) return NO_LANGUAGE.test(name) ? "" : name;
  }
  return "";
}
