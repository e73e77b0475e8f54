import type { Page, SkippedPage } from "@coursewright/contracts";
import type { FetchedPage, Fetcher } from "../fetch/fetcher.ts";
import { formatOf } from "../format.ts";
import { readPage } from "../read/read-page.ts";
import { UnreadablePage } from "../unreadable-page.ts";
import { type Link, linksOf } from "./links-of.ts";
import { fetchIfThere } from "./listed-pages.ts";

export interface Visit {
  /** Where the request ended up. */
  url: URL;
  /** A page with no text of its own can still lead to others. */
  links: Link[];
  result: Page | SkippedPage;
  file?: FetchedPage;
}

const MAX_PAGE_REDIRECTS = 3;

/** Fetches and reads one page, or its Markdown variant when it declares one or is empty without JavaScript. */
export async function visitPage(url: URL, fetcher: Fetcher, redirects = 0): Promise<Visit> {
  const fetched = await orSkipped(fetcher.fetch(url.href));
  if ("reason" in fetched) return { url, links: [], result: fetched };
  const landed = new URL(fetched.source);
  const { links, markdown, redirect } = await linksOf(fetched);
  if (redirect && redirect.href !== landed.href && redirects < MAX_PAGE_REDIRECTS) {
    return visitPage(redirect, fetcher, redirects + 1);
  }
  const declared = markdown?.origin === landed.origin ? await readVariant(markdown, fetcher) : undefined;
  const result = declared?.page ?? (await orSkipped(readPage(fetched)));
  if ("reason" in result && result.reason.includes("JavaScript")) {
    const path = landed.pathname.replace(/\.html?$/, "").replace(/\/$/, "/index");
    const guessed = await readVariant(new URL(`${landed.origin}${path}.md`), fetcher);
    if (guessed) return { url: landed, links: links.concat((await linksOf(guessed.file)).links), result: guessed.page };
  }
  return { url: landed, links, result, file: fetched };
}

async function readVariant(url: URL, fetcher: Fetcher): Promise<{ file: FetchedPage; page: Page } | undefined> {
  const file = await fetchIfThere(fetcher, url.href);
  if (!file || formatOf(file.source, file.contentType) === "html") return undefined;
  const page = await orSkipped(readPage(file));
  return "reason" in page ? undefined : { file, page };
}

export async function orSkipped<T>(work: Promise<T>): Promise<T | SkippedPage> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof UnreadablePage) return { source: error.source, reason: error.reason };
    throw error;
  }
}
