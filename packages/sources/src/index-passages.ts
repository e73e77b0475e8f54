import type { Page, Passage } from "@coursewright/contracts";
import MiniSearch from "minisearch";
import { teachesNothing } from "./kind-of-page.ts";
import { type Hit, surveyPassages } from "./survey-passages.ts";
import { tokenize } from "./tokenize.ts";

export interface PassageIndex {
  /** Best first. Only the first 1,000 characters of the query count. */
  search(query: string, limit: number): Passage[];
  /** The same for a learner's request, which names several things and says more besides. */
  survey(request: string, limit: number): Passage[];
}

const MAX_QUERY_LENGTH = 1000;
/** In a heading that is a whole signature, only the name deserves the boost. */
const LONG_PARAMETER_LIST = /(?<=\w)[<(].{30,}$/;
const LINK_TARGET = /\]\([^()\s]{1,500}\)|<a (?:id|name)="[^"]{1,200}">/g;

/** The same pages give the same results, in whatever order they come. */
export function indexPassages(pages: Page[]): PassageIndex {
  const entries = pages.flatMap(({ title, passages }) => passages.map((passage) => ({ title, passage })));
  // Average field lengths are running floats, so the order of insertion reaches the scores.
  entries.sort((a, b) => compare(a.passage.id, b.passage.id));
  const passages = new Map<string, Passage>();
  const index = new MiniSearch({
    fields: ["heading", "trail", "text"],
    tokenize,
    processTerm: (term) => term,
    searchOptions: { boost: { heading: 2, trail: 1 } },
  });
  for (const { title, passage } of entries) {
    if (passages.has(passage.id)) continue;
    passages.set(passage.id, passage);
    index.add({
      id: passage.id,
      heading: (passage.headings.at(-1) ?? title).replace(LONG_PARAMETER_LIST, ""),
      trail: [...new Set([title, ...passage.headings.slice(0, -1)])].join(" "),
      text: passage.text.replace(LINK_TARGET, " "),
    });
  }
  const hitsFor = (terms: string[]): Hit[] =>
    index
      .search("", { tokenize: () => terms })
      .sort((a, b) => b.score - a.score || compare(a.id, b.id))
      .flatMap(({ id, score }) => {
        const passage = passages.get(id);
        return passage ? { passage, score } : [];
      });
  return {
    search(query, limit) {
      const asked = query.slice(0, MAX_QUERY_LENGTH);
      const found = hitsFor([...new Set(tokenize(asked))]).map(({ passage }) => passage);
      const { spare = [], useful = [] } = Object.groupBy(found, ({ source }) =>
        teachesNothing(source, asked) ? "spare" : "useful",
      );
      return [...useful, ...spare].slice(0, Math.max(0, limit));
    },
    survey: (request, limit) => surveyPassages(pages, hitsFor, request.slice(0, MAX_QUERY_LENGTH), limit),
  };
}

function compare(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}
