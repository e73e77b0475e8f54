import GithubSlugger from "github-slugger";
import MarkdownIt from "markdown-it";
import { fenceShortcodes } from "./fence-shortcodes.ts";
import { frontMatterOf } from "./front-matter.ts";
import { type Block, type Body, CONTENTS_LABEL, type Heading, type Outline, Refusal, type Span } from "./outline.ts";

type Token = ReturnType<typeof parser.parse>[number];
interface Node {
  token: Token;
  children: Node[];
}

const MAX_NESTING = 60;
const MAX_HEADING_LENGTH = 1000;
/** Headings are parsed for inline markup, where a run of brackets is slow. */
const MAX_HEADING_TEXT = 500_000;
const HTML_HEADING = /^<h([1-6])\b[^>]*>([^\n]*)<\/h\1>\s*$/i;
const CUSTOM_ANCHOR = /\s?\{:? ?#([\w.:-]+) ?\}$/;
const LOCAL_LINK_ONLY = /^[*_]{0,2}\[.{1,300}\]\((?!https?:)[^\s]*\)[*_]{0,2}$/s;

// A whole manual is too much for the parser that lessons use, which is over ten times slower.
const parser = new MarkdownIt("default", { html: true, maxNesting: MAX_NESTING + 2 });
// Only headings need their inline markup parsed: passages are slices of the source.
parser.core.ruler.enableOnly(["normalize", "block"]);

export function readMarkdown(source: string): Outline {
  const text = fenceShortcodes(source);
  const matter = frontMatterOf(text);
  const lineStarts = [matter.length];
  for (let at = text.indexOf("\n", matter.length); at >= 0; at = text.indexOf("\n", at + 1)) lineStarts.push(at + 1);
  const spanOf = ({ map }: Token): Span => ({
    start: lineStarts[map?.[0] ?? 0] ?? text.length,
    end: lineStarts[map?.[1] ?? 0] ?? text.length,
  });

  const slugger = new GithubSlugger();
  const blocks: Block[] = [];
  let { title } = matter;
  const nodes = treeOf(parser.parse(text.slice(matter.length), {}));
  if (nodes.reduce((sum, node) => sum + headingLength(node), 0) > MAX_HEADING_TEXT)
    throw new Refusal(`its headings are over the limit of ${MAX_HEADING_TEXT.toLocaleString("en-US")} characters`);
  for (const node of nodes) {
    const span = spanOf(node.token);
    const heading = headingOf(node, span, slugger);
    if (heading && node.token.type === "heading_open") title ??= heading.title;
    if (heading) blocks.push(heading);
    else if (
      (isContents(node) && !announces(text, blocks.at(-1))) ||
      CONTENTS_LABEL.test(node.children[0]?.token.content ?? "")
    ) {
      blocks.push({ kind: "gap", ...span });
    } else if (saysSomething(node)) blocks.push(bodyOf(node, spanOf));
  }
  return { title, text, blocks };
}

function treeOf(tokens: Token[]): Node[] {
  const top: Node[] = [];
  const open: Node[] = [];
  for (const token of tokens) {
    if (token.level > MAX_NESTING) throw new Refusal(`it is nested deeper than the limit of ${MAX_NESTING} levels`);
    if (token.nesting < 0) open.pop();
    else {
      const node = { token, children: [] };
      (open.at(-1)?.children ?? top).push(node);
      if (token.nesting > 0) open.push(node);
    }
  }
  return top;
}

function headingLength({ token, children }: Node): number {
  if (token.type === "heading_open") return Math.min(children[0]?.token.content.length ?? 0, MAX_HEADING_LENGTH);
  return token.type === "html_block" && HTML_HEADING.test(token.content)
    ? Math.min(token.content.length, MAX_HEADING_LENGTH)
    : 0;
}

function headingOf({ token, children }: Node, span: Span, slugger: GithubSlugger): Heading | undefined {
  const html = token.type === "html_block" ? HTML_HEADING.exec(token.content) : null;
  if (!html && token.type !== "heading_open") return undefined;
  const markup = (html?.[2] ?? children[0]?.token.content ?? "").slice(0, MAX_HEADING_LENGTH);
  const title = plainText(markup.replace(CUSTOM_ANCHOR, ""));
  const anchor = CUSTOM_ANCHOR.exec(markup)?.[1] ?? slugger.slug(title);
  return { kind: "heading", ...span, depth: Number(html?.[1] ?? token.tag.slice(1)), title, anchor };
}

function plainText(markup: string): string {
  const tokens: Token[] = [];
  parser.inline.parse(markup, parser, {}, tokens);
  const shown = tokens.map(({ type, content }) => {
    if (type === "softbreak") return " ";
    return ["text", "text_special", "code_inline"].includes(type) ? content : "";
  });
  return shown.join("").trim();
}

/** A list whose items are nearly all bare links to other places in the same docs. */
function isContents(node: Node): boolean {
  if (!node.token.type.endsWith("list_open")) return false;
  const leaves = leavesOf(node);
  if (leaves.some(({ type }) => type !== "inline")) return false;
  return (
    leaves.length >= 2 && leaves.filter(({ content }) => LOCAL_LINK_ONLY.test(content)).length >= leaves.length * 0.8
  );
}

/** After "These functions accept a path:", a list of links is a fact. */
function announces(text: string, block: Block | undefined): boolean {
  return block?.kind === "prose" && text.slice(block.start, block.end).trimEnd().endsWith(":");
}

/** False for rules, comments and bare anchors. */
function saysSomething(node: Node): boolean {
  return leavesOf(node).some(
    (token) => isCode(token) || /\S/.test(token.content.replace(/^\s*<!--.*?-->|<\/?(?:a|br|div|p)\b[^<>]*>/gs, "")),
  );
}

function leavesOf({ token, children }: Node): Token[] {
  return children.length === 0 ? [token] : children.flatMap(leavesOf);
}

function bodyOf({ token, children }: Node, spanOf: (token: Token) => Span): Body {
  if (isCode(token)) return { kind: "code", ...spanOf(token) };
  const holdsBlocks = /^(\w+_list|list_item|blockquote)_open$/.test(token.type) && children.length > 0;
  return {
    kind: "prose",
    ...spanOf(token),
    ...(holdsBlocks && { parts: children.map((part) => bodyOf(part, spanOf)) }),
  };
}

function isCode({ type }: Token): boolean {
  return type === "fence" || type === "code_block";
}
