import {
  type ApprovedLesson,
  type Claim,
  type Page,
  type Research,
  textsOf,
  WHOLE_COURSE,
} from "@coursewright/contracts";
import { citedIds } from "@coursewright/course/markdown";
import { compareClaims, type StaleClaim } from "./compare-claims.ts";
import type { Contents } from "./replaced.ts";

/** A claim, and how it stands in the docs as they are now. */
export interface Fact {
  claim: Claim;
  /** Whether an earlier refresh withdrew it. */
  wasWithdrawn: boolean;
  /** Whether a page that it cites could not be read. */
  isUnchecked: boolean;
  stale: StaleClaim | undefined;
}

export interface LessonStock {
  id: string;
  /** The version to go on from: the shipped one, or with `isRestored` one that a refresh replaced. */
  lesson: ApprovedLesson;
  isRestored: boolean;
  facts: Fact[];
  /** Those of the shipped version. */
  shippedFacts: Fact[];
}

export interface DocsNow {
  pages: Page[];
  unread: ReadonlySet<string>;
}

/**
 * Compares a course with its docs. `earlier` is what earlier refreshes rebuilt, oldest first. A claim that they withdrew
 * comes back if the docs hold it again, and so does the lesson that was written on it.
 */
export function takeStock(
  now: Contents,
  earlier: Contents[],
  docs: DocsNow,
): { research: Contents["research"]; lessons: LessonStock[] } {
  const compared = new Map(
    [...now.research].map(([key, research]) => {
      const versions = earlier.flatMap((each) => each.research.get(key) ?? []);
      return [key, compareResearch(research, versions, docs)];
    }),
  );
  const lessons = [...now.lessons].map(([id, shipped]): LessonStock => {
    const known = [WHOLE_COURSE, id].flatMap((key) => compared.get(key)?.facts ?? []);
    function withFacts(lesson: ApprovedLesson): { lesson: ApprovedLesson; facts: Fact[] } {
      const cited = claimsCitedIn(lesson);
      return { lesson, facts: known.filter(({ claim }) => cited.includes(claim.id)) };
    }
    const current = withFacts(shipped);
    const restored = earlier
      .flatMap((each) => each.lessons.get(id) ?? [])
      .map(withFacts)
      .filter(({ facts }) => count(facts, isBack) > count(facts, isStale))
      .sort((a, b) => count(a.facts, holds) - count(b.facts, holds))
      .at(-1);
    return { id, ...(restored ?? current), isRestored: restored !== undefined, shippedFacts: current.facts };
  });
  return { research: new Map([...compared].map(([key, { research }]) => [key, research])), lessons };
}

const isStale = ({ stale }: Fact): boolean => stale !== undefined;
const holds = (fact: Fact): boolean => !isStale(fact);
const isBack = (fact: Fact): boolean => fact.wasWithdrawn && holds(fact);
const count = (facts: Fact[], test: (fact: Fact) => boolean): number => facts.filter(test).length;

function claimsCitedIn(lesson: ApprovedLesson): string[] {
  return textsOf(lesson).flatMap(citedIds);
}

function byId<Item extends { id: string }>(items: Item[]): Item[] {
  return [...new Map(items.map((item) => [item.id, item])).values()];
}

function compareResearch(
  now: Research,
  earlier: Research[],
  { pages, unread }: DocsNow,
): { research: Research; facts: Fact[] } {
  const withdrawn = byId(earlier.flatMap(({ claims }) => claims)).filter(
    ({ id }) => !now.claims.some((claim) => claim.id === id),
  );
  const kept = compareClaims(now, pages, unread);
  const passages = earlier.flatMap((each) => each.passages);
  const back = compareClaims({ ...now, claims: withdrawn, passages }, pages, new Set());

  const stale = [...kept.stale, ...back.stale];
  const unchecked = now.passages.filter(({ source }) => unread.has(source));
  const facts = [...now.claims, ...withdrawn].map((claim) => ({
    claim,
    wasWithdrawn: withdrawn.includes(claim),
    isUnchecked: unchecked.some(({ id }) => claim.passages.includes(id)),
    stale: stale.find((each) => each.claim === claim),
  }));
  const research = {
    ...kept.research,
    claims: [...kept.research.claims, ...back.research.claims],
    passages: byId([...kept.research.passages, ...back.research.passages]),
    dropped: kept.research.dropped.filter(({ text }) => !back.research.claims.some((claim) => claim.text === text)),
  };
  return { research, facts };
}
