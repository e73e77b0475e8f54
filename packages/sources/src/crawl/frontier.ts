import { unescape as decodePath } from "node:querystring";
import { isForLearners, teachesNothing } from "../kind-of-page.ts";
import { tokenize } from "../tokenize.ts";
import { topicTerms } from "../topics-of.ts";
import type { Link } from "./links-of.ts";
import { pageKey } from "./scope.ts";

interface Candidate {
  url: URL;
  /** The longest words that a link to it had. */
  title: string;
  /** The terms of the query that stand in its path or in a link to it. */
  terms: Set<string>;
  /** Added to its score: for its kind, and for the best page that links to it. */
  bonus: number;
  inherited: number;
  /** The links that lead to it from the start, each by its place on its page. Undefined while it is only listed. */
  route: number[] | undefined;
}

const MAX_CANDIDATES = 100_000;
/** A chapter that matches the query is likely to have sections that matter, whatever they are called. */
const INHERITED_SHARE = 0.4;
const BONUS = { forLearners: 3, teachesNothing: -1000 };

/** The pages known but not yet read, given out by how well they match the query, and then by the site's own contents. */
export class Frontier {
  readonly #query: string;
  readonly #terms: Set<string>;
  readonly #waiting = new Map<string, Candidate>();
  readonly #taken = new Map<string, Candidate | undefined>();
  readonly #matches = new Map<string, number>();

  constructor(query: string) {
    this.#query = query.slice(0, 1000);
    this.#terms = new Set(topicTerms(this.#query));
  }

  get size(): number {
    return this.#waiting.size;
  }

  /** `from` is the page that has these links. Without it they come from a list. */
  add(links: Link[], from?: URL): void {
    const parent = from && this.#taken.get(pageKey(from));
    const inherited = parent ? this.#match(parent) * INHERITED_SHARE : 0;
    for (const [place, { url, label }] of links.entries()) {
      const candidate = this.#candidateAt(url);
      if (!candidate) continue;
      this.#note(candidate, label);
      if (label.trim().length > candidate.title.length) candidate.title = label.trim();
      candidate.inherited = Math.max(candidate.inherited, inherited);
      const route = from && [...(parent?.route ?? []), place];
      if (byRoute(route, candidate.route) < 0) candidate.route = route;
    }
  }

  /** Marks a page as read. False if it was already. */
  claim(url: URL): boolean {
    const key = pageKey(url);
    if (this.#taken.has(key)) return false;
    this.#taken.set(key, this.#waiting.get(key));
    this.#waiting.delete(key);
    return true;
  }

  take(count: number): { url: URL; title: string }[] {
    const best = [...this.#waiting.values()]
      .map((candidate) => ({ candidate, score: this.#match(candidate) + candidate.inherited + candidate.bonus }))
      .sort((a, b) => b.score - a.score || byRoute(a.candidate.route, b.candidate.route))
      .slice(0, count)
      .map(({ candidate }) => candidate);
    for (const { url } of best) this.claim(url);
    return best;
  }

  #candidateAt(url: URL): Candidate | undefined {
    const key = pageKey(url);
    if (this.#waiting.has(key) || this.#taken.has(key) || this.#waiting.size >= MAX_CANDIDATES) {
      return this.#waiting.get(key);
    }
    const kind = teachesNothing(url.href, this.#query) ? "teachesNothing" : isForLearners(url.href) && "forLearners";
    const bonus = kind ? BONUS[kind] : 0;
    const candidate = { url, title: "", terms: new Set<string>(), bonus, inherited: 0, route: undefined };
    this.#waiting.set(key, candidate);
    this.#note(candidate, decodePath(url.pathname));
    return candidate;
  }

  /** Rare terms weigh most. */
  #match({ terms }: Candidate): number {
    const known = this.#waiting.size + this.#taken.size;
    return [...terms].reduce((sum, term) => sum + Math.log(known / (this.#matches.get(term) ?? known)), 0);
  }

  #note(candidate: Candidate, text: string): void {
    if (this.#terms.size === 0) return;
    for (const term of tokenize(text)) {
      if (!this.#terms.has(term) || candidate.terms.has(term)) continue;
      candidate.terms.add(term);
      this.#matches.set(term, (this.#matches.get(term) ?? 0) + 1);
    }
  }
}

/** Fewer clicks from the start first, and then the order of the links. */
function byRoute(a: number[] | undefined, b: number[] | undefined): number {
  if (!a || !b) return Number(!a) - Number(!b);
  return a.length - b.length || (a.map((place, step) => place - (b[step] ?? 0)).find(Boolean) ?? 0);
}
