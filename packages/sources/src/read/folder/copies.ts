import type { Page } from "@coursewright/contracts";
import { type Format, formatOf, withoutGz } from "../../format.ts";

/** Of two copies the earlier is kept: a source that is read as it is shown, then what is built from one, then the rest. */
const PREFERRED: (Format | undefined)[][] = [
  ["markdown", "mdx"],
  ["notebook"],
  ["html"],
  ["asciidoc"],
  ["rst"],
  ["docx"],
  // A format that only its content shows: OpenAPI, or a man page.
  [undefined],
  ["pdf"],
  ["text"],
];
const ALL_PAGES_IN_ONE = /(^|\/)(llms-full\.txt|print\.html)$/;
const PHRASE_WORDS = 4;
/** The share of a page's phrases that other pages must have. Markup breaks many, so a namesake needs fewer. */
const SHARE = { ofNamesake: 0.5, ofAnyOther: 0.85 };
const HASH_BITS = 28;

/** The pages that only repeat others, word for word or in another format, each with the reason. */
export function copiesAmong(pages: Page[]): Map<Page, string> {
  const copies = new Map<Page, string>();
  const byText = new Map<string, Page>();
  for (const page of pages.toSorted((a, b) => a.source.length - b.source.length)) {
    const original = byText.get(textOf(page));
    if (original) copies.set(page, `it is a copy of ${original.source}`);
    else byText.set(textOf(page), page);
  }

  const ranks = [...Map.groupBy(byText.values(), rankOf)].sort(([a], [b]) => a - b).map(([, rank]) => rank);
  if (ranks.length < 2) return copies;
  const seen = new Uint8Array(2 ** HASH_BITS / 8);
  const stems = new Set<string>();
  for (const rank of ranks) {
    for (const page of rank === ranks[0] ? [] : rank) {
      const phrases = phrasesOf(page);
      const known = phrases.filter((hash) => (seen[hash >>> 3] ?? 0) & (1 << (hash & 7))).length;
      const share = stems.has(stemOf(page)) ? SHARE.ofNamesake : SHARE.ofAnyOther;
      if (known > 0 && known >= phrases.length * share) copies.set(page, "its text is read in another format");
    }
    for (const page of rank === ranks.at(-1) ? [] : rank.filter((each) => !copies.has(each))) {
      stems.add(stemOf(page));
      for (const hash of phrasesOf(page)) seen[hash >>> 3] = (seen[hash >>> 3] ?? 0) | (1 << (hash & 7));
    }
  }
  return copies;
}

function textOf({ passages }: Page): string {
  return passages.map(({ text }) => text).join("\n");
}

function rankOf({ source }: Page): number {
  const format = formatOf(source, undefined);
  return ALL_PAGES_IN_ONE.test(source) ? PREFERRED.length : PREFERRED.findIndex((rank) => rank.includes(format));
}

/** The same for `git-log.txt`, `html/git-log.html` and `man1/git-log.1.gz`. */
function stemOf({ source }: Page): string {
  return withoutGz(source).replace(/^.*\/|(\.rst)?\.\w+$/g, "");
}

/** A hash of each run of words, whatever markup stands between them. */
function phrasesOf(page: Page): number[] {
  const words = (textOf(page).match(/[\p{L}\p{N}]+/gu) ?? []).map((word) => {
    let hash = 0;
    for (let at = 0; at < word.length; at++) hash = Math.imul(hash ^ (word.charCodeAt(at) | 32), 0x01000193);
    return hash;
  });
  return words.slice(PHRASE_WORDS - 1).map((_, start) => {
    let hash = 0;
    for (let at = start; at < start + PHRASE_WORDS; at++)
      hash = Math.imul(hash ^ (hash >>> 15) ^ (words[at] ?? 0), 0x9e3779b1);
    return hash >>> (32 - HASH_BITS);
  });
}
