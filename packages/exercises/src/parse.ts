import { createRequire } from "node:module";
import { languageOf } from "@coursewright/runtimes";
import type { Syntax } from "@coursewright/runtimes/syntax";
import type { Parser, TreeCursor } from "web-tree-sitter";

let library: Promise<typeof import("web-tree-sitter")> | undefined;
const parsers = new Map<string, Promise<Parser>>();

async function loadParser(grammar: string): Promise<Parser> {
  library ??= import("web-tree-sitter").then((loaded) => loaded.Parser.init().then(() => loaded));
  const { Language, Parser } = await library;
  const language = await Language.load(createRequire(import.meta.url).resolve(grammar));
  return new Parser().setLanguage(language);
}

function copy(cursor: TreeCursor, source: string, parent: Syntax | null): Syntax {
  const { startIndex: start, endIndex: end } = cursor;
  const node: Syntax = {
    type: cursor.nodeIsMissing ? "ERROR" : cursor.nodeType.replace(/^(line|block)_comment$/, "comment"),
    field: cursor.currentFieldName ?? null,
    named: cursor.nodeIsNamed,
    start,
    end,
    text: source.slice(start, end),
    parent,
    children: [],
  };
  if (node.type !== "comment" && cursor.gotoFirstChild()) {
    do node.children.push(copy(cursor, source, node));
    while (cursor.gotoNextSibling());
    cursor.gotoParent();
  }
  return node;
}

/** Undefined for a kind of file that has no grammar. Each grammar is loaded when it is first needed. */
export async function parse({ path, content }: { path: string; content: string }): Promise<Syntax | undefined> {
  const grammar = languageOf(path)?.grammar;
  if (typeof grammar !== "string") return grammar?.(content);
  const parser = parsers.get(grammar) ?? loadParser(grammar);
  parsers.set(grammar, parser);
  const tree = (await parser).parse(content);
  if (!tree) return undefined;
  const cursor = tree.walk();
  try {
    return copy(cursor, content, null);
  } finally {
    cursor.delete();
    tree.delete();
  }
}
