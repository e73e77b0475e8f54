import { z } from "zod";

const limit = z.coerce.number().int().min(1);

/** The query of a list. `after` is the `next` of the page before. */
export function pageQuery<Cursor extends z.ZodType>(
  cursor: Cursor,
): z.ZodObject<{ limit: z.ZodDefault<typeof limit>; after: z.ZodOptional<Cursor> }> {
  return z.object({ limit: limit.max(200).default(50), after: cursor.optional() });
}

/** The query of a log, which comes whole unless the caller gives a limit. */
export function logQuery<Cursor extends z.ZodType>(
  cursor: Cursor,
): z.ZodObject<{ limit: z.ZodOptional<typeof limit>; after: z.ZodOptional<Cursor> }> {
  return z.object({ limit: limit.max(1000).optional(), after: cursor.optional() });
}

export const next = z.string().nullable();

/** `rows` must go on past the page if there is more, so ask for one more than `size`. */
export function pageOf<Row>(
  rows: Row[],
  size: number | undefined,
  cursorOf: (row: Row) => string,
): { page: Row[]; next: string | null } {
  const page = rows.slice(0, size);
  const last = page.at(-1);
  return { page, next: last !== undefined && rows.length > page.length ? cursorOf(last) : null };
}
