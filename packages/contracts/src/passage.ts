import { z } from "zod";

/** A citable piece of a page. Its id is `p` and nine hex digits, derived from its page and its words. */
export const Passage = z.object({
  id: z.string(),
  /** The page's URL, or its path within the uploaded docs. */
  source: z.string(),
  /** The headings above it, outermost first. */
  headings: z.array(z.string()),
  /** Where to find it: the source, then the nearest anchor. Web links also carry a text fragment. */
  link: z.string(),
  /** Markdown. From a Markdown page, a slice of it, with the fences or the table's header that a cut took away. */
  text: z.string(),
});
export type Passage = z.infer<typeof Passage>;

export const Page = z.object({ source: z.string(), title: z.string(), passages: z.array(Passage) });
export type Page = z.infer<typeof Page>;

export const SkippedPage = z.object({ source: z.string(), reason: z.string() });
export type SkippedPage = z.infer<typeof SkippedPage>;

/** Passages as a model sees them. */
export function passagesText(passages: Passage[]): string {
  return passages
    .map(({ id, source, headings, text }) => `=== ${id} (${[source, ...headings].join(" > ")})\n${text}`)
    .join("\n\n");
}

/** Files as a model sees them. */
export function filesText(files: { path: string; content: string }[]): string {
  return files.map(({ path, content }) => `=== ${path}\n${content}`).join("\n\n");
}

function wordsIn(text: string): Set<string> {
  return new Set(text.toLowerCase().match(/[\p{L}\p{N}_]{3,}/gu));
}

/** The sentence of a passage that a fact rests on: the one with most of its words. Undefined if it has only code. */
export function sentenceBehind(fact: string, { text }: Pick<Passage, "text">): string | undefined {
  const wanted = wordsIn(fact);
  const shared = (sentence: string): number => wordsIn(sentence).intersection(wanted).size;
  return text
    .replace(/^ *(```|~~~)[\s\S]*?(^ *\1|$(?![\s\S]))|^#.*/gm, "\n")
    .split(/(?<=[.!?])\s+(?=[\p{Lu}`])|\n\s*\n|\n(?= *(?:[-*|]|\d+\.) )/u)
    .map((sentence) => sentence.trim())
    .filter((sentence) => shared(sentence) > 1)
    .sort((a, b) => shared(b) - shared(a))[0];
}
