import { type Brief, type Page, UploadId } from "@coursewright/contracts";
import { type Job, loadUpload } from "@coursewright/platform";
import { type Crawl, crawlDocs, type Fetcher, readUpload } from "@coursewright/sources";
import { librarySettings } from "./settings.ts";

export interface Wish {
  fetcher: Fetcher;
  query: string;
  version: string | undefined;
  /** Pages that the course already rests on. */
  cited?: string[];
  /** Reads only this many pages of each of the docs. */
  sample?: number;
}

export function wishOf({ request, goal, team, version }: Brief, fetcher: Fetcher): Wish {
  return { fetcher, query: [request, goal, team].join(" "), version: version ?? undefined };
}

/** Reads uploads and crawls sites. A page that cannot be read is listed, and stops nothing. `site` is the first site's pages. */
export async function readDocs(job: Job, docs: string[], wish: Wish): Promise<Crawl & { site: Page[] }> {
  const { maxPages } = librarySettings(job.env);
  const read: Crawl[] = [];
  let site: Page[] | undefined;
  for (const doc of new Set(docs)) {
    if (UploadId.safeParse(doc).success) {
      const { name, files } = await loadUpload(job.db, doc);
      read.push({ ...(await readUpload({ name, files: files.slice(0, wish.sample) }, wish)), leftOut: [] });
    } else {
      const crawl = await crawlDocs(doc, { ...wish, maxPages: Math.min(maxPages, wish.sample ?? maxPages) });
      read.push(crawl);
      site ??= crawl.pages;
    }
  }
  // Two start pages on one site lead to the same pages.
  const pages = new Map(
    read.flatMap((each) => each.pages).map((page) => [`${page.source} ${page.passages[0]?.id}`, page]),
  );
  const sources = new Set(pages.values().map(({ source }) => source));
  return {
    pages: [...pages.values()],
    skipped: read.flatMap(({ skipped }) => skipped),
    leftOut: read.flatMap(({ leftOut }) => leftOut).filter(({ source }) => !sources.has(source)),
    site: site ?? [],
  };
}
