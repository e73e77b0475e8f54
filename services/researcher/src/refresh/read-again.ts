import type { DocsChoice, SkippedPage } from "@coursewright/contracts";
import type { Job } from "@coursewright/platform";
import { readPageAt } from "@coursewright/sources";
import { fetcherFor } from "../library/fetcher-for.ts";
import { proveRelease } from "../library/prove-release.ts";
import { readDocs, wishOf } from "../library/read-docs.ts";
import { loadShelf, NOTHING_FOUND, type Shelf } from "../library/shelf.ts";

const GONE = /\b(404|410)\b/;

/** Reads the docs as they are now. `unchecked` lists the cited pages that gave no verdict: they may only be down. */
export async function readAgain(
  asked: Job,
  { docs, docsPackage }: DocsChoice,
  cited: string[],
): Promise<{ before: Shelf | undefined; shelf: Shelf; unchecked: SkippedPage[] }> {
  // These are not the course's docs until the refresh is applied.
  const job = { ...asked, course: { ...asked.course, options: { ...asked.course.options, docs, docsPackage } } };
  const brief = await job.artifacts.need("brief");
  const before = await loadShelf(job.db, job.course.id);
  const found = before?.found ?? NOTHING_FOUND;
  const fetcher = fetcherFor(job, docs);
  const wish = { ...wishOf(brief, fetcher), cited };
  const { pages, skipped, leftOut, site } = await readDocs(job, [...docs, ...found.sites], wish);
  const nothingRead = pages.length === 0;

  const unchecked: SkippedPage[] = [];
  for (const source of new Set(cited)) {
    if (pages.some((page) => page.source === source)) continue;
    if (!/^https?:\/\//.test(source)) {
      unchecked.push(...skipped.filter((page) => page.source === source));
      continue;
    }
    // The crawl may have reached its limit first, or the site may no longer link to the page.
    const read = await readPageAt(source, fetcher);
    if (!("reason" in read)) pages.push({ ...read, source });
    // When every page is missing the site has moved, and emptying the course would help nobody.
    else if (nothingRead || !GONE.test(read.reason)) unchecked.push({ source, reason: read.reason });
  }
  const kept = (before?.pages ?? []).filter((page) => unchecked.some(({ source }) => source === page.source));
  const version = await proveRelease(job, { brief, fetcher, found, site });
  return { before, shelf: { pages: [...pages, ...kept], skipped, leftOut, found, version }, unchecked };
}
