import { fenced, unfenced } from "./fences.ts";
import { argumentsIn } from "./includes/include.ts";

/** The tags of Hugo and Jekyll that wrap code. A tab does when it names a language. */
const OPENING =
  /^([ \t]*)\{(?:\{[<%]|%-?) *(highlight|code|codeblock|code-block|code-toggle|text|tab(?= .*\b(?:code)?lang=))( [^{}\n]*?)? *(?:[>%]\}|-?%)\}/gm;

/** Turns code in a shortcode into a fence, or Markdown would take its comments for headings. */
export function fenceShortcodes(text: string): string {
  let whole = "";
  let done = 0;
  const unclosed = new Set<string>();
  for (const { 0: opening, 1: indent = "", 2: name = "", 3: list = "", index } of unfenced(text, OPENING)) {
    if (index < done || list.endsWith("/") || unclosed.has(name)) continue;
    const closing = new RegExp(String.raw`\{(?:\{[<%] *\/ *|%-? *end)${name} *(?:[>%]\}|-?%)\}`, "g");
    closing.lastIndex = index;
    const end = closing.exec(text)?.index;
    if (end === undefined) unclosed.add(name);
    const code = text.slice(index + opening.length, end ?? 0);
    if (!code.includes("\n") || /^\s*(```|~~~)/.test(code)) continue;
    const given = argumentsIn(list);
    const [first, ...titles] = ["0", "name", "header", "title", "file"].map((key) => given.get(key));
    const language = given.get("codelang") ?? given.get("lang") ?? given.get("language") ?? first ?? "";
    const title = titles.find(Boolean);
    const fence = fenced(code.replace(/^[ \t]*\n/, "").trimEnd(), /^[\w+#-]*/.exec(language)?.[0]);
    const marks = /^`+/.exec(fence)?.[0] ?? "";
    whole += `${text.slice(done, index)}${title ? `${indent}**${title}:**\n\n` : ""}`;
    whole += `${indent}${fence.slice(0, -marks.length)}${indent}${marks}`;
    done = closing.lastIndex;
    if (/\S/.test(text[done] ?? "")) whole += "\n";
  }
  return whole + text.slice(done);
}
