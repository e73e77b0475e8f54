import { Page, ProvedVersion, SkippedPage } from "@coursewright/contracts";
import type { Queryable, Transaction } from "@coursewright/platform";
import { z } from "zod";
import { PackageRef } from "../prompts/find-docs.ts";

const PAGES_A_STATEMENT = 50;

/** What was found for a course that named no docs. A refresh starts from it, and so needs no model. */
const Found = z.object({
  sites: z.array(z.string()),
  packages: z.array(PackageRef),
  releasePages: z.array(z.string()),
});
export type Found = z.infer<typeof Found>;
export const NOTHING_FOUND: Found = { sites: [], packages: [], releasePages: [] };

const Reading = z.object({
  found: Found,
  skipped: z.array(SkippedPage),
  /** The pages that a crawl knew of and had no room for. */
  leftOut: z.array(z.object({ source: z.string(), title: z.string() })).default([]),
  version: ProvedVersion.nullable(),
});

/** A course's docs, as they were when it was built or last refreshed. */
export type Shelf = z.infer<typeof Reading> & { pages: Page[] };

export async function loadShelf(db: Queryable, courseId: string): Promise<Shelf | undefined> {
  const [row] = await db.query<{ reading: unknown }>("SELECT reading FROM readings WHERE course_id = $1", [courseId]);
  if (!row) return undefined;
  const pages = await db.query<{ page: unknown }>("SELECT page FROM pages WHERE course_id = $1 ORDER BY position", [
    courseId,
  ]);
  return { ...Reading.parse(row.reading), pages: pages.map(({ page }) => Page.parse(page)) };
}

export async function storeShelf(tx: Transaction, courseId: string, { pages, ...reading }: Shelf): Promise<void> {
  // The first statement takes the row's lock, so two workers store one after the other.
  await tx.query(
    `INSERT INTO readings (course_id, reading) VALUES ($1, $2::text::json)
     ON CONFLICT (course_id) DO UPDATE SET reading = excluded.reading`,
    [courseId, JSON.stringify(reading)],
  );
  await tx.query("DELETE FROM pages WHERE course_id = $1", [courseId]);
  for (let start = 0; start < pages.length; start += PAGES_A_STATEMENT) {
    await tx.query(
      `INSERT INTO pages (course_id, position, page)
       SELECT $1, $2::int + place, page::json FROM unnest($3::text[]) WITH ORDINALITY AS given (page, place)`,
      [courseId, start, pages.slice(start, start + PAGES_A_STATEMENT).map((page) => JSON.stringify(page))],
    );
  }
}

export async function addToShelf(tx: Transaction, courseId: string, page: Page): Promise<void> {
  await tx.query("SELECT 1 FROM readings WHERE course_id = $1 FOR UPDATE", [courseId]);
  await tx.query(
    `INSERT INTO pages (course_id, position, page)
     SELECT $1, coalesce(max(position), 0) + 1, $2::text::json FROM pages WHERE course_id = $1`,
    [courseId, JSON.stringify(page)],
  );
}
