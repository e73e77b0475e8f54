import { type Brief, type Passage, tooLittle } from "@coursewright/contracts";
import { type Job, Park } from "@coursewright/platform";
import { indexPassages, type PassageIndex } from "@coursewright/sources";
import { fetcherFor } from "./fetcher-for.ts";
import { findDocs } from "./find-docs.ts";
import { prunePageCache } from "./page-cache.ts";
import { proveRelease } from "./prove-release.ts";
import { reachBeyond } from "./reach-beyond.ts";
import { readDocs, wishOf } from "./read-docs.ts";
import { loadShelf, NOTHING_FOUND, type Shelf, storeShelf } from "./shelf.ts";

/** The docs, ready to search. */
export interface Library extends Shelf, PassageIndex {
  passages: Map<string, Passage>;
  /** The best passages of any pages that the crawl left out and the query names. They are fetched now, if need be. */
  beyond(query: string): Promise<Passage[]>;
}

/** The docs are read once and stored at once, so a job that runs again sees the pages that its paid replies cite. */
export async function openLibrary(job: Job, brief: Brief): Promise<Library> {
  const shelf = (await loadShelf(job.db, job.course.parent ?? job.course.id)) ?? (await fillShelf(job, brief));
  const passages = new Map(shelf.pages.flatMap((page) => page.passages.map((passage) => [passage.id, passage])));
  // A page that was fetched on demand stays out of the index, so that a job that runs again asks what it asked before.
  const leftOut = new Set(shelf.leftOut.map(({ source }) => source));
  const pages = shelf.pages.filter(({ source }) => !leftOut.has(source));
  return { ...shelf, ...indexPassages(pages), pages, passages, beyond: reachBeyond(job, shelf, passages) };
}

async function fillShelf(job: Job, brief: Brief): Promise<Shelf> {
  const named = job.course.options.docs;
  const fetcher = fetcherFor(job, named);
  const search = named.length === 0 ? await findDocs(job, brief, fetcher) : undefined;
  const found = search?.found ?? NOTHING_FOUND;
  const { pages, site, leftOut, ...read } = await readDocs(job, [...named, ...found.sites], wishOf(brief, fetcher));
  const skipped = [...(search?.notes ?? []), ...read.skipped];
  const why = tooLittle({ pages, skipped }, brief.lessons);
  if (why) throw new Park(why);
  const version = await proveRelease(job, { brief, fetcher, found, site, packages: search?.packages });
  const shelf = { pages, skipped, leftOut, found, version };
  await job.db.transaction((tx) => storeShelf(tx, job.course.id, shelf));
  await prunePageCache(job.db);
  return shelf;
}
