import type { Page, SkippedPage } from "@coursewright/contracts";
import { crawlDocs } from "../crawl/crawl-docs.ts";
import { DOCS_SEGMENT, pageKey } from "../crawl/scope.ts";
import { type Visit, visitPage } from "../crawl/visit-page.ts";
import type { Fetcher } from "../fetch/fetcher.ts";
import { isWeb } from "../format.ts";
import { siteOf } from "./project-site.ts";
import { namePattern, wordsOf } from "./subject-name.ts";

export interface ConfirmOptions {
  fetcher: Fetcher;
  /** The product's name, such as "Fastify". */
  subject: string;
}

export interface ConfirmedDocs {
  /** Start URLs for `crawlDocs`, in the candidates' order. A home page is replaced by the docs that it links to. */
  confirmed: string[];
  rejected: SkippedPage[];
}

const MAX_CANDIDATES = 10;
const SAMPLE_PAGES = 5;
/** A parked domain or a placeholder says less than this. Docs with no code at all must say more. */
const MIN_LENGTH = { withCode: 200, withoutCode: 1500 };
const DOCS_LABEL = /^\W*((read|view) the )?(docs|documentation|manual|handbook)\W*$/i;

/** Reads a few pages at each candidate, and keeps those that are docs about the subject. */
export async function confirmDocs(candidates: string[], options: ConfirmOptions): Promise<ConfirmedDocs> {
  const distinct = [...new Set(candidates)];
  const results = await Promise.all(distinct.slice(0, MAX_CANDIDATES).map((url) => confirm(url, options)));
  const confirmed = Map.groupBy(
    results.filter((result) => result instanceof URL),
    pageKey,
  );
  const untried = distinct
    .slice(MAX_CANDIDATES)
    .map((source) => ({ source, reason: `it is past the limit of ${MAX_CANDIDATES} candidates` }));
  return {
    confirmed: [...confirmed.values()].flatMap(([first]) => first?.href ?? []),
    rejected: [...results.filter((result) => "reason" in result), ...untried],
  };
}

async function confirm(candidate: string, options: ConfirmOptions): Promise<URL | SkippedPage> {
  if (!isWeb(candidate)) return { source: candidate, reason: "it is not an http or https URL" };
  const given = new URL(candidate);
  const visit = await visitPage(given, options.fetcher);
  if ("reason" in visit.result && !visit.file) return visit.result;
  const linked = docsLinkedFrom(visit);
  if (linked && (await faultOf(linked, options)) === null) return linked;
  const reason = await faultOf(given, options);
  // The URL is kept as given: where it redirects today may be one version's folder, which the crawl would stay in.
  return reason === null ? given : { source: candidate, reason };
}

function docsLinkedFrom({ url: page, links }: Visit): URL | undefined {
  const isInDocs = ({ host, pathname }: URL): boolean =>
    [host.split(".")[0] ?? "", ...pathname.split("/")].some((name) => DOCS_SEGMENT.test(name));
  if (isInDocs(page)) return undefined;
  // Docs on another site are taken at the page's word only when their address has the page's own name in it.
  const name = siteOf(page).split(".")[0] ?? "";
  const isOwn = (url: URL): boolean => siteOf(url) === siteOf(page) || url.host.split(".")[0] === name;
  return links.find(({ url, label }) => DOCS_LABEL.test(label) && isOwn(url))?.url;
}

async function faultOf(start: URL, { fetcher, subject }: ConfirmOptions): Promise<string | null> {
  const { pages, skipped } = await crawlDocs(start.href, { fetcher, query: subject, maxPages: SAMPLE_PAGES });
  if (pages.length === 0) return skipped[0]?.reason ?? "it leads to no docs";
  const texts = pages.map(textOf);
  const whole = texts.join("\n");
  if (whole.length < (/^(```|~~~)/m.test(whole) ? MIN_LENGTH.withCode : MIN_LENGTH.withoutCode))
    return "it has too little text to be docs";
  const words = wordsOf(subject).map((word) => new RegExp(namePattern(word), "giu"));
  const name = new RegExp(namePattern(subject), "giu");
  const mentions = (pattern: RegExp): number => whole.match(pattern)?.length ?? 0;
  // Other products' docs mention the subject too, but in passing.
  const isFrequent = (pattern: RegExp): boolean => mentions(pattern) >= Math.max(2, whole.length / 10_000);
  const isTitle = pages.some(({ title }) => title.search(name) >= 0);
  const isAbout = isTitle || isFrequent(name) || (words.length > 1 && words.every(isFrequent));
  return isAbout ? null : `it is not about ${subject}`;
}

function textOf({ passages }: Page): string {
  return passages.map(({ text }) => text).join("\n");
}
