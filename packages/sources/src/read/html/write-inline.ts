import { type AnyNode, isTag, isText } from "domhandler";
import { BLOCK_TAGS, squeeze, textOf } from "./dom.ts";

const CODE_TAGS = new Set(["code", "kbd", "samp", "tt"]);
const MARKS: Record<string, string> = { strong: "**", b: "**", em: "*", i: "*", del: "~~", s: "~~" };

/**
 * Running text as Markdown. Nothing is escaped, because claims are checked against passages name by name and
 * `for\_each` is not `for_each`. Links within the docs become plain words.
 */
export function writeInline(node: AnyNode): string {
  if (isText(node)) return node.data.replace(/\s+/g, " ");
  if (!isTag(node)) return "";
  const { name, attribs } = node;
  if (name === "br") return "\n";
  if (name === "img") return attribs.alt && !/\.\w{3,4}$/.test(attribs.alt) ? ` ${attribs.alt} ` : "";
  if (CODE_TAGS.has(name)) {
    const code = textOf(node).replace(/\s+/g, " ");
    return code.includes("`") ? wrap(code, "`` ", " ``") : wrap(code, "`", "`");
  }
  const inner = node.children.map(writeInline).join("");
  const mark = Object.hasOwn(MARKS, name) ? MARKS[name] : undefined;
  if (mark) return wrap(inner, mark, mark);
  if (name === "sup" || name === "sub") {
    const sign = name === "sup" ? "^" : "_";
    return /\w\s*[-+−*/]\s*\w/.test(inner) ? wrap(inner, `${sign}(`, ")") : wrap(inner, sign, "");
  }
  if (name === "a" && /^https?:\/\/[^\s()]+$/.test(attribs.href ?? "") && squeeze(inner) !== attribs.href) {
    return wrap(inner, "[", `](${attribs.href})`);
  }
  return BLOCK_TAGS.has(name) || name === "label" || name === "button" ? ` ${inner} ` : inner;
}

/** Markdown wants the spaces outside the marks. */
function wrap(text: string, open: string, close: string): string {
  const core = text.trim();
  if (core === "") return text;
  return `${/^\s/.test(text) ? " " : ""}${open}${core}${close}${text.endsWith(" ") ? " " : ""}`;
}
