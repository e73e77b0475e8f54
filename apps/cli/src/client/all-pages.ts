import type { z } from "zod";
import type { Gateway } from "./gateway.ts";

const MOST_PAGES = 500;

/** Every page of one of the gateway's lists. */
export async function allPages<Page extends { next: string | null }>(
  gateway: Gateway,
  path: string,
  schema: z.ZodType<Page>,
): Promise<Page[]> {
  const pages: Page[] = [];
  for (let after = ""; pages.length < MOST_PAGES; ) {
    const page = await gateway.get(`${path}?limit=200${after}`, schema);
    pages.push(page);
    if (page.next === null) return pages;
    after = `&after=${encodeURIComponent(page.next)}`;
  }
  throw new Error(`The server's list at ${path} goes on past ${MOST_PAGES} pages.`);
}
