import type { Page, SkippedPage } from "@coursewright/contracts";
import type { Fetcher } from "../fetch/fetcher.ts";
import { isWeb, MEGABYTE } from "../format.ts";
import { Frontier } from "./frontier.ts";
import type { LeftOut } from "./left-out.ts";
import type { Link } from "./links-of.ts";
import { openSite } from "./open-site.ts";
import { pageKey } from "./scope.ts";
import type { Visit } from "./visit-page.ts";

export interface CrawlOptions {
  fetcher: Fetcher;
  /** Decides which pages are read when there are more than `maxPages`. */
  query: string;
  maxPages: number;
  /** The version to read, such as "2" or "3.9". "latest" overrides a version in the start URL. */
  version?: string | undefined;
}

export interface Crawl {
  pages: Page[];
  skipped: SkippedPage[];
  /** The likeliest first. */
  leftOut: LeftOut[];
}

const MAX_PAGES = 10_000;
const MAX_LEFT_OUT = 5000;
const MAX_MINUTES = 10;
const MAX_TEXT_LENGTH = 100 * MEGABYTE;
/** Pages are fetched in waves and taken in order, so the order in which answers arrive changes nothing. */
const MIN_WAVE = 8;

/** Reads the docs that `startUrl` is part of. Pages that fail are listed with their reasons, and none stops the rest. */
export async function crawlDocs(startUrl: string, { fetcher, query, maxPages, version }: CrawlOptions): Promise<Crawl> {
  if (!isWeb(startUrl))
    return { pages: [], leftOut: [], skipped: [{ source: startUrl, reason: "it is not an http or https URL" }] };
  const deadline = Date.now() + MAX_MINUTES * 60_000;
  const wanted = Math.min(Math.floor(maxPages), MAX_PAGES);
  const site = await openSite(new URL(startUrl), fetcher, version?.trim() || undefined);
  const { visits, known, accepts, skipped } = site;
  const frontier = new Frontier(query);
  const pages: Page[] = [];
  let textLength = 0;

  const follow = (links: Link[], from?: URL): void => {
    // A query string makes endless copies of one page.
    const plain = ({ url, label }: Link): Link => ({
      url: url.search ? new URL(url.origin + url.pathname) : url,
      label,
    });
    frontier.add(links.filter(({ url }) => accepts(url)).map(plain), from);
  };
  const keep = ({ url, links, result }: Visit): void => {
    if ("reason" in result) skipped.push(result);
    else if (pages.length < wanted) {
      pages.push(result);
      for (const { text } of result.passages) textLength += text.length;
    }
    follow(links, url);
  };

  // Listed pages come before linked ones, so a page is fetched under the name that llms.txt gives it.
  follow(known);
  for (const visit of visits) if (accepts(visit.url) && frontier.claim(visit.url)) keep(visit);
  const limitReached = (): string | undefined => {
    const maxSkipped = wanted * 2 + 50;
    if (!(pages.length < wanted)) return `${wanted} pages`;
    if (skipped.length >= maxSkipped) return `${maxSkipped} unreadable pages`;
    if (textLength > MAX_TEXT_LENGTH) return `${MAX_TEXT_LENGTH / MEGABYTE} MB of text`;
    return Date.now() > deadline ? `${MAX_MINUTES} minutes` : undefined;
  };
  while (frontier.size > 0 && !limitReached()) {
    const urls = frontier.take(Math.min(wanted - pages.length, Math.max(MIN_WAVE, Math.ceil(wanted / 100))));
    const wave = await Promise.all(urls.map(async ({ url }) => ({ url, visit: await site.visit(url) })));
    for (const { url, visit } of wave) {
      if ("reason" in visit.result && visit.links.length === 0) keep(visit);
      else if (!accepts(visit.url))
        skipped.push({ source: url.href, reason: `it redirects out of these docs, to ${visit.url.href}` });
      else if (pageKey(visit.url) === pageKey(url) || frontier.claim(visit.url)) keep(visit);
      else skipped.push({ source: url.href, reason: `it redirects to ${visit.url.href}, which is read once` });
    }
  }

  const [first] = visits;
  if (frontier.size > 0) {
    skipped.push({
      source: startUrl,
      reason: `${frontier.size} more were left unread at the limit of ${limitReached()}`,
    });
  } else if (first && pages.length + skipped.length === 0) {
    skipped.push("reason" in first.result ? first.result : { source: startUrl, reason: "it leads to no docs" });
  }
  const leftOut = frontier.take(MAX_LEFT_OUT).map(({ url, title }) => ({ source: url.href, title }));
  return { pages: pages.sort(bySource), skipped: skipped.sort(bySource), leftOut };
}

function bySource(a: { source: string }, b: { source: string }): number {
  return a.source < b.source ? -1 : Number(a.source > b.source);
}
