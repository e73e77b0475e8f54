import { gunzipSync } from "node:zlib";
import type { SkippedPage } from "@coursewright/contracts";
import type { FetchedPage, Fetcher } from "../fetch/fetcher.ts";
import { formatOf, MEGABYTE } from "../format.ts";
import { UnreadablePage } from "../unreadable-page.ts";
import { type Link, linkAt, linksOf } from "./links-of.ts";
import { foldersAbove } from "./scope.ts";

const MAX_SITEMAPS = 20;
const MAX_SITEMAP_BYTES = 50 * MEGABYTE;
const MAX_LISTED = 100_000;

const MAX_LLMS_FILES = 30;

export const LLMS_FILE = /\/llms([-_][\w-]+)?\.txt$/;

/** What a site lists for machines near `folder`: in the nearest llms.txt that names any page there, and in sitemaps. */
export async function listedPages(
  folder: URL,
  fetcher: Fetcher,
  skipped: SkippedPage[],
): Promise<{ llms: Link[]; sitemaps: Link[] }> {
  const folders = foldersAbove(folder);
  let llms: Link[] = [];
  for (const { href } of folders) {
    const links = await readLlms(new URL("llms.txt", href), folder, fetcher);
    if (href === folder.href || links.some(({ url }) => url.href.startsWith(new URL("..", folder).href))) llms = links;
    if (llms.length > 0) break;
  }
  const named = (await fetcher.sitemapsOf(folder.href)).flatMap((href) => linkAt(href, folder.href));
  const usual = folders.flatMap(({ href }) => linkAt("sitemap.xml", href));
  return { llms, sitemaps: await readSitemaps([...named, ...usual], folder, fetcher, skipped) };
}

/** A large site's llms.txt links to one for each of its parts, and those under `folder` are followed. */
async function readLlms(first: URL, folder: URL, fetcher: Fetcher): Promise<Link[]> {
  const files = new Set([first.href]);
  const found: Link[] = [];
  for (const href of files) {
    const file = await fetchIfThere(fetcher, href);
    // Sites that route in the browser answer every path with their home page.
    if (!file || formatOf(file.source, file.contentType) === "html") continue;
    for (const link of (await linksOf(file)).links.slice(0, MAX_LISTED - found.length)) {
      const { pathname, href: target } = link.url;
      if (!pathname.endsWith("/llms.txt")) found.push(link);
      else if (target.startsWith(folder.href) && files.size < MAX_LLMS_FILES) files.add(target);
    }
  }
  return found;
}

async function readSitemaps(queue: Link[], folder: URL, fetcher: Fetcher, skipped: SkippedPage[]): Promise<Link[]> {
  const seen = new Set<string>();
  const words = folder.pathname.split("/").filter((word) => word !== "");
  const nearness = ({ url }: Link): number => words.filter((word) => url.pathname.includes(word)).length;
  let waiting = queue;
  let pages: Link[] = [];
  while (seen.size < MAX_SITEMAPS && pages.length < MAX_LISTED) {
    // A large site has a sitemap for each product, and the one whose name is most like the folder's goes first.
    waiting = waiting.filter(({ url }) => url.origin === folder.origin && !seen.has(url.href));
    const source = waiting.sort((a, b) => nearness(b) - nearness(a))[0]?.url.href;
    if (source === undefined) break;
    seen.add(source);
    const file = await fetchIfThere(fetcher, source);
    const xml = file && unpack(file, skipped);
    if (!xml) continue;
    const found = await locationsIn(xml, source);
    if (/<(\w+:)?sitemapindex\b/.test(xml)) waiting = waiting.concat(found);
    else pages = pages.concat(found);
  }
  return pages.slice(0, MAX_LISTED);
}

function unpack({ source, bytes }: FetchedPage, skipped: SkippedPage[]): string | undefined {
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes.toString();
  try {
    return gunzipSync(bytes, { maxOutputLength: MAX_SITEMAP_BYTES }).toString();
  } catch (error) {
    const tooLarge = `it unpacks to over the limit of ${MAX_SITEMAP_BYTES / MEGABYTE} MB`;
    skipped.push({ source, reason: error instanceof RangeError ? tooLarge : "it is not valid gzip" });
    return undefined;
  }
}

/** Takes the `<loc>` elements as they come and builds no tree, so nesting costs nothing. */
async function locationsIn(xml: string, base: string): Promise<Link[]> {
  const { parseDocument, DomUtils } = await import("htmlparser2");
  return xml
    .matchAll(/<loc>(?:[^<]{1,2100}|\s*<!\[CDATA\[[^<]{1,2100})<\/loc>/g)
    .take(MAX_LISTED)
    .flatMap(([element]) => linkAt(DomUtils.textContent(parseDocument(element, { xmlMode: true })).trim(), base))
    .toArray();
}

export async function fetchIfThere(fetcher: Fetcher, url: string): Promise<FetchedPage | undefined> {
  try {
    return await fetcher.fetch(url);
  } catch (error) {
    if (error instanceof UnreadablePage) return undefined;
    throw error;
  }
}
