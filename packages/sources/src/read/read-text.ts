import GithubSlugger from "github-slugger";
import type { Block, Body, Outline, Span } from "./outline.ts";

const ADORNMENT = /^([=\-~^"'`#*+_])\1{2,}\s*$/;
const CODE_DIRECTIVE = /^\.\. (code|code-block|sourcecode|doctest|testcode|testoutput|parsed-literal)::/;
/** Tables of contents, index entries, link targets and comments: reStructuredText that a reader never sees as text. */
const UNSEEN = /^\.\.($| (toctree|contents|index|highlight|meta)::| (?!\[|.*::))/;

/** Reads reStructuredText and plain text as they are written, finding only headings, paragraphs and code. */
export function readText(text: string, format: "rst" | "text"): Outline {
  const blocks: Block[] = [];
  const styles: string[] = [];
  const slugger = new GithubSlugger();
  let title: string | undefined;
  // The paragraphs indented further than `indent` make up `block`.
  let owner: { indent: number; block: Body } | undefined;

  for (const span of paragraphsOf(text, format)) {
    const paragraph = text.slice(span.start, span.end);
    const indent = paragraph.search(/\S/);
    if (owner && indent > owner.indent) {
      if (blocks.at(-1) !== owner.block) blocks.push(Object.assign(owner.block, { start: span.start }));
      owner.block.end = span.end;
      continue;
    }
    owner = undefined;
    const heading = headingIn(paragraph);
    if (heading) {
      if (!styles.includes(heading.style)) styles.push(heading.style);
      title ??= heading.title;
      const end = Math.min(span.end, span.start + heading.length);
      const anchor = format === "rst" ? slugger.slug(heading.title) : "";
      const depth = styles.indexOf(heading.style) + 1;
      blocks.push({ kind: "heading", start: span.start, end, depth, title: heading.title, anchor });
      if (end < span.end) blocks.push({ kind: "prose", start: end, end: span.end });
      continue;
    }
    const block: Body = { kind: kindOf(paragraph, format), ...span };
    blocks.push(block);
    if (block.kind !== "prose") owner = { indent, block };
    else if (introducesCode(paragraph, format)) owner = { indent, block: { kind: "code", ...span } };
  }
  return { title, text, blocks };
}

/** True for a line of reStructuredText under which indented text is code or a comment, and not markup. */
export function opensLiteral(line: string): boolean {
  return CODE_DIRECTIVE.test(line) || UNSEEN.test(line.slice(0, 300)) || introducesCode(line, "rst");
}

function paragraphsOf(text: string, format: "rst" | "text"): Span[] {
  const spans: Span[] = [];
  let start = 0;
  // A label or an index entry needs no blank line after it: it ends at the next line that is not indented under it.
  let unseenIndent = -1;
  for (const line of text.split("\n")) {
    const last = spans.at(-1);
    const indent = line.search(/\S/);
    if (indent > unseenIndent && last?.end === start - 1) last.end = start + line.length;
    else if (indent >= 0) {
      spans.push({ start, end: start + line.length });
      unseenIndent = kindOf(line, format) === "gap" ? indent : -1;
    }
    start += line.length + 1;
  }
  return spans;
}

function headingIn(paragraph: string): { title: string; style: string; length: number } | undefined {
  const lines = paragraph.split("\n", 3);
  const overlined = ADORNMENT.test(lines[0]?.slice(0, 300) ?? "");
  const [title = "", underline = ""] = lines.slice(overlined ? 1 : 0);
  if (title.length > 300 || !ADORNMENT.test(underline.slice(0, 300))) return undefined;
  return {
    title: title.replace(/:\w+:(?=`)|`/g, "").trim(),
    style: `${overlined}${underline[0]}`,
    length: lines.slice(0, overlined ? 3 : 2).join("\n").length + 1,
  };
}

function kindOf(paragraph: string, format: "rst" | "text"): Body["kind"] {
  const firstLine = paragraph.trimStart().split("\n", 1)[0]?.slice(0, 300) ?? "";
  if (format === "rst" && UNSEEN.test(firstLine)) return "gap";
  return CODE_DIRECTIVE.test(firstLine) || firstLine.startsWith(">>> ") ? "code" : "prose";
}

function introducesCode(paragraph: string, format: "rst" | "text"): boolean {
  return !paragraph.trimStart().startsWith(".. ") && paragraph.trimEnd().endsWith(format === "rst" ? "::" : ":");
}
