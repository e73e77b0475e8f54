import { excerpt, type Mutant, replacing, type Site } from "../syntax/mutant.ts";
import type { Syntax } from "../syntax/syntax.ts";

const CLAUSE_END = /^(;|where|group|having|order|limit|union|except|intersect|returning|window)$/i;
const SWAPS = new Map<string, [other: string, kind: string]>([
  ["<", ["<=", "moved-boundary"]],
  ["<=", ["<", "moved-boundary"]],
  [">", [">=", "moved-boundary"]],
  [">=", [">", "moved-boundary"]],
  ["desc", ["ASC", "swapped-order"]],
  ["asc", ["DESC", "swapped-order"]],
  ["or", ["AND", "swapped-operator"]],
  ["and", ["OR", "swapped-operator"]],
  ["min", ["MAX", "swapped-function"]],
  ["max", ["MIN", "swapped-function"]],
  ["sum", ["MAX", "swapped-function"]],
  ["avg", ["MAX", "swapped-function"]],
  ["distinct", ["", "dropped-word"]],
  ["left", ["", "dropped-word"]],
  ["unique", ["", "dropped-word"]],
]);

/** The last token of the clause that begins at `start`. */
function clauseEnd(tokens: Syntax[], start: number): Syntax | undefined {
  let depth = 0;
  const after = tokens.findIndex(({ text }, index) => {
    if (index <= start) return false;
    depth += Number(text === "(") - Number(text === ")");
    return depth < 0 || (depth === 0 && CLAUSE_END.test(text));
  });
  return tokens.at(after < 0 ? -1 : after - 1);
}

function clauses(tokens: Syntax[], site: Site): Mutant[] {
  return tokens.flatMap((token, index) => {
    const last = /^(where|having|order|limit|check)$/i.test(token.text) && clauseEnd(tokens, index);
    if (!last) return [];
    const span = { start: token.start, end: last.end };
    if (/^check$/i.test(token.text)) {
      const change = "a CHECK constraint allows everything";
      const opening = { start: token.start, end: tokens[index + 1]?.end ?? token.end };
      return [replacing(site, opening, "CHECK (true OR ", { kind: "dropped-clause", rank: 1, gross: true, change })];
    }
    // Rows may come in order by luck, but a filter that changes nothing was never tested.
    const gross = /^(where|having)$/i.test(token.text) && !/\bnull\b/i.test(site.source.slice(span.start, span.end));
    return [replacing(site, span, "", { kind: "dropped-clause", rank: gross ? 1 : 2, gross })];
  });
}

/** The rows that the tests expect, in place of a query that is the whole gap. */
function constantRows(tokens: Syntax[], site: Site): Mutant[] {
  const [first, last] = [tokens[0], tokens.at(-1)];
  if (!first || !last || !/^(select|with)$/i.test(first.text) || !tokens.some(({ text }) => /^from$/i.test(text)))
    return [];
  const pattern = /-- run: *(\S+)\s+(?:-- columns:(.*)\s+)?-- expect(?: in order)?:\s+(VALUES[^;]+)/gi;
  const expected = site.tests.flatMap(({ text }) => [...text.matchAll(pattern)]);
  const [, , columns, rows] = expected.find(([, file]) => file === site.gap.path) ?? [];
  if (!rows) return [];
  const query = columns ? `WITH answer(${columns}) AS (${rows}) SELECT * FROM answer;` : `${rows};`;
  const change = `the query always gives ${excerpt(rows)}`;
  return [
    replacing(site, { start: first.start, end: last.end }, query, { kind: "constant", rank: 0, gross: true, change }),
  ];
}

export function sqlMutants(site: Site): Mutant[] {
  const tokens = site.nodes.filter(({ type }) => type !== "comment");
  const swaps = tokens.flatMap((token) => {
    const swap = SWAPS.get(token.text.toLowerCase());
    return swap ? [replacing(site, token, swap[0], { kind: swap[1], rank: 3 })] : [];
  });
  return [...constantRows(tokens, site), ...clauses(tokens, site), ...swaps];
}
