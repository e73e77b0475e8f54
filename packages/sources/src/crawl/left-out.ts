import { tokenize } from "../tokenize.ts";

/** A page that a crawl knew of and had no room for. */
export interface LeftOut {
  source: string;
  title: string;
}

/** How much of a title a query must hold, with rare words weighing most. */
const SHARE_OF_TITLE = 0.6;

/** Makes a function that gives the pages which a query names, by their address or by most of their title, best first. */
export function pagesNamedBy(leftOut: LeftOut[]): (query: string) => string[] {
  const pages = leftOut.map(({ source, title }) => {
    const name = title || (/([^/]+?)(\.\w+|\/)?$/.exec(source)?.[1] ?? "").replace(/[-_]/g, " ");
    return { source, terms: [...new Set(tokenize(name))].filter((term) => /\p{L}/u.test(term)) };
  });
  const withTerm = Map.groupBy(
    pages.flatMap(({ terms }) => terms),
    (term) => term,
  );
  const weigh = (terms: string[]): number =>
    terms.reduce((sum, term) => sum + Math.log(1 + pages.length / (withTerm.get(term)?.length ?? 1)), 0);
  return (query) => {
    const asked = new Set(tokenize(query));
    const address = query.split(/[\s#]/)[0];
    return pages
      .map(({ source, terms }) => ({
        source,
        whole: weigh(terms),
        held: source === address ? Number.MAX_VALUE : weigh(terms.filter((term) => asked.has(term))),
      }))
      .filter(({ held, whole }) => held > 0 && held >= whole * SHARE_OF_TITLE)
      .sort((a, b) => b.held - a.held)
      .map(({ source }) => source);
  };
}
