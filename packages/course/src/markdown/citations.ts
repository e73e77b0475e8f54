import { rewriteSpans, spansOf } from "./nodes.ts";

/** A claim, objective or passage id, also when a model got its length wrong. */
const ID = String.raw`(?:[co]\d{1,5}|p(?=[a-f]*\d)[0-9a-f]{7,14})`;
const CITATION = new RegExp(String.raw` ?\[\^?(${ID}(?:[,; ]+${ID})*)\]`, "g");
const BARE_ID = new RegExp(String.raw`\b${ID}\b`, "g");

function proseOf(markdown: string): string {
  return spansOf(markdown)
    .flatMap(({ node, start, end }) => (node.type === "text" ? markdown.slice(start, end) : []))
    .join("\n");
}

/** The ids in citations such as `[c3]` or `[c3, c4]`. Code is left alone. */
export function citedIds(markdown: string): string[] {
  return [...proseOf(markdown).matchAll(CITATION)].flatMap(([, ids = ""]) => ids.split(/[,; ]+/));
}

/** Ids that stand in the prose outside any citation. */
export function bareIds(markdown: string): string[] {
  return proseOf(markdown).replace(CITATION, " ").match(BARE_ID) ?? [];
}

/** Removes the ids outside citations for which `isOurs` holds. */
export function withoutBareIds(markdown: string, isOurs: (id: string) => boolean): string {
  const either = new RegExp(`${CITATION.source}| ?(${BARE_ID.source})`, "g");
  return rewriteSpans(markdown, (source, node) =>
    node.type === "text"
      ? source.replace(either, (whole, _cited, bare: string | undefined) => (bare && isOurs(bare) ? "" : whole))
      : undefined,
  );
}

/** Replaces each cited id with what `link` returns. An empty text removes it. */
export function linkCitations(markdown: string, link: (id: string) => string): string {
  if (markdown.search(CITATION) < 0) return markdown;
  return rewriteSpans(markdown, (source, node) =>
    node.type === "text"
      ? source.replace(CITATION, (_, ids: string) =>
          ids
            .split(/[,; ]+/)
            .map(link)
            .join(""),
        )
      : undefined,
  );
}
