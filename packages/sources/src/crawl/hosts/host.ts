import type { Page } from "@coursewright/contracts";
import type { z } from "zod";
import type { Fetcher } from "../../fetch/fetcher.ts";
import { parseJson } from "../../parse-json.ts";
import { UnreadablePage } from "../../unreadable-page.ts";
import type { Link } from "../links-of.ts";
import type { Site } from "../site.ts";
import { orSkipped } from "../visit-page.ts";

/** A service whose pages need JavaScript, and whose API has their text. Both functions throw `UnreadablePage`. */
export interface Host {
  serves(url: URL): boolean;
  open(start: URL, fetcher: Fetcher, version: string | undefined): Promise<Site>;
  read(url: URL, fetcher: Fetcher): Promise<Page>;
}

export async function fetchJson<Value>(fetcher: Fetcher, url: string, schema: z.ZodType<Value>): Promise<Value> {
  const value = schema.safeParse(parseJson((await fetcher.fetch(url)).bytes.toString())).data;
  if (value === undefined) throw new UnreadablePage(url, "its API did not answer as expected");
  return value;
}

/** A site whose pages are all known beforehand. */
export function listedSite(known: Link[], skipped: Site["skipped"], read: (url: URL) => Promise<Page>): Site {
  const pages = new Set(known.map(({ url }) => url.href));
  return {
    visits: [],
    known,
    skipped,
    accepts: ({ href }) => pages.has(href),
    async visit(url) {
      const result = await orSkipped(read(url));
      return { url, links: [], result: { ...result, source: url.href } };
    },
  };
}
