import type { Page, Passage } from "@coursewright/contracts";
import MiniSearch from "minisearch";
import { isForLearners, teachesNothing } from "./kind-of-page.ts";
import { tokenize } from "./tokenize.ts";
import { topicsOf } from "./topics-of.ts";

export interface Hit {
  passage: Passage;
  score: number;
}

/** A page is as strong as its best few passages together. */
const PASSAGES_OF_A_PAGE = 10;
/** A word on more of the pages than this names the subject itself, and no part of it. */
const COMMON_SHARE = 0.5;
const FOR_LEARNERS = 1.5;
/** What is left of a passage's worth for each one that was taken before it, on its topic and from its page. */
const AFTER = { topic: 0.5, page: 0.7 };

/**
 * The best passages for a whole request. A passage that happens to hold many of its words is seldom about any of them,
 * so each topic is searched for alone, on the pages that are about it and suit the other topics too.
 */
export function surveyPassages(
  pages: Page[],
  hitsFor: (terms: string[]) => Hit[],
  request: string,
  limit: number,
): Passage[] {
  const titles = new MiniSearch({ fields: ["title"], tokenize, processTerm: (term) => term });
  const named = new Map(pages.map(({ source, title }) => [source, `${title} ${source.split("/").at(-1)}`]));
  for (const id of [...named.keys()].sort()) titles.add({ id, title: named.get(id) });

  const byPage = (hits: Hit[]): Map<string, Hit[]> => Map.groupBy(hits, ({ passage }) => passage.source);
  function search(terms: string[]): { hits: Hit[]; suits: (source: string) => number } {
    const hits = hitsFor(terms).filter(({ passage }) => !teachesNothing(passage.source, request));
    const strength = shares([...byPage(hits)].map(([source, own]) => [source, sum(own.slice(0, PASSAGES_OF_A_PAGE))]));
    const inTitle = shares(titles.search("", { tokenize: () => terms }).map(({ id, score }) => [id, score]));
    return { hits, suits: (source) => (strength(source) * (1 + inTitle(source))) / 2 };
  }

  const all = topicsOf(request);
  const isTelling = (term: string): boolean => byPage(hitsFor([term])).size <= pages.length * COMMON_SHARE;
  const telling = all.map((terms) => terms.filter(isTelling)).filter((terms) => terms.length > 0);
  const topics = pages.length > 20 && telling.length > 0 ? telling : all;
  const whole = search([...new Set(topics.flat())]);
  const worth = (source: string): number => whole.suits(source) ** 2 * (isForLearners(source) ? FOR_LEARNERS : 1);
  const rankings = topics.map(search).map(({ hits, suits }) =>
    hits.map(({ passage, score }) => ({
      passage,
      score: (score / (hits[0]?.score ?? 1)) * suits(passage.source) * worth(passage.source),
    })),
  );
  return varied(rankings, limit);
}

function varied(rankings: Hit[][], limit: number): Passage[] {
  const taken: { passage: Passage; topic: number }[] = [];
  let left = rankings.flatMap((hits, topic) => hits.map((hit) => ({ ...hit, topic })));
  while (taken.length < limit && left.length > 0) {
    const best = left.reduce((most, each) => (each.score > most.score ? each : most));
    taken.push(best);
    left = left.filter(({ passage }) => passage !== best.passage);
    for (const each of left) {
      if (each.topic === best.topic) each.score *= AFTER.topic;
      if (each.passage.source === best.passage.source) each.score *= AFTER.page;
    }
  }
  return taken.map(({ passage }) => passage);
}

function sum(hits: Hit[]): number {
  return hits.reduce((total, { score }) => total + score, 0);
}

/** Each score as a share of the highest. */
function shares(scores: [string, number][]): (source: string) => number {
  const best = scores.reduce((most, [, score]) => Math.max(most, score), 0);
  const bySource = new Map(scores);
  return (source) => (bySource.get(source) ?? 0) / (best || 1);
}
