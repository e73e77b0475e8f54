import type { Page, Passage } from "@coursewright/contracts";
import type { Job } from "@coursewright/platform";
import { indexPassages, pagesNamedBy, readPageAt } from "@coursewright/sources";
import { fetcherFor } from "./fetcher-for.ts";
import { addToShelf, type Shelf } from "./shelf.ts";

const PAGES_A_QUERY = 2;
const HITS = 8;

/**
 * Makes a library's `beyond`. A model's query only picks among the pages that the site itself listed, so no address is
 * the model's. A page is stored before a paid reply can cite it, and its passages join `passages`.
 */
export function reachBeyond(
  job: Job,
  shelf: Shelf,
  passages: Map<string, Passage>,
): (query: string) => Promise<Passage[]> {
  const fetcher = fetcherFor(job, job.course.options.docs);
  const named = pagesNamedBy(shelf.leftOut);
  const known = new Map<string, Promise<Page[]>>(shelf.pages.map((page) => [page.source, Promise.resolve([page])]));

  async function fetchPage(source: string): Promise<Page[]> {
    const read = await readPageAt(source, fetcher);
    if ("reason" in read) {
      job.log.warn(read, "could not read a page that was left out");
      return [];
    }
    const page = { ...read, source };
    await job.db.transaction((tx) => addToShelf(tx, job.course.parent ?? job.course.id, page));
    for (const passage of page.passages) passages.set(passage.id, passage);
    return [page];
  }

  return async (query) => {
    const pages: Page[] = [];
    for (const source of named(query).slice(0, PAGES_A_QUERY)) {
      const page = known.get(source) ?? fetchPage(source);
      known.set(source, page);
      pages.push(...(await page));
    }
    return indexPassages(pages).search(query, HITS);
  };
}
