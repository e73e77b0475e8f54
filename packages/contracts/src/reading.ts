import { z } from "zod";
import type { Page, SkippedPage } from "./passage.ts";
import { countOf } from "./plain-text.ts";

/** What became of a course's docs, in brief. */
export const ReadingSummary = z.object({ pages: z.int(), unread: z.array(z.string()) });
export type ReadingSummary = z.infer<typeof ReadingSummary>;

const TOO_LITTLE = "Too little to teach from";
const CHARS_A_LESSON = 1000;
const MAX_UNREAD_LINES = 8;
const NAMES_IN_A_REASON = 3;
const ADDRESS = /[^\s/]*\/\S*|\b[\w-]+\.[a-z]{2,}\b/g;

/** The most lessons that these pages could carry: each needs a page of its own, or a thousand characters. */
export function lessonsIn(pages: Page[]): number {
  const chars = pages.flatMap(({ passages }) => passages).reduce((sum, { text }) => sum + text.length, 0);
  return Math.max(pages.length, Math.floor(chars / CHARS_A_LESSON));
}

/** A line for each page that was not read. When there are many, a line for each kind of reason, the largest first. */
export function unreadLines(skipped: SkippedPage[]): string[] {
  const kinds = Map.groupBy(skipped, (page) =>
    skipped.length > MAX_UNREAD_LINES ? page.reason.replace(ADDRESS, "") : page,
  );
  // A reason that begins with a number stands for that many pages.
  const sizeOf = (pages: SkippedPage[]): number => Number.parseInt(pages[0]?.reason ?? "", 10) || pages.length;
  const sorted = [...kinds.values()].sort((a, b) => sizeOf(b) - sizeOf(a));
  const lines = sorted.slice(0, MAX_UNREAD_LINES).map(([first, ...others]) => {
    const more = others.length > 0 ? ` (and ${others.length} more like it)` : "";
    return `${first?.source}: ${first?.reason}${more}`;
  });
  const rest = sorted.slice(MAX_UNREAD_LINES).flat().length;
  return rest > 0 ? [...lines, `and ${rest} more, for other reasons`] : lines;
}

/** Why these docs cannot carry that many lessons, and what to try. Undefined if they can. */
export function tooLittle(reading: { pages: Page[]; skipped: SkippedPage[] }, lessons: number): string | undefined {
  const { pages, skipped } = reading;
  const most = lessonsIn(pages);
  if (most >= lessons) return undefined;
  const names = pages.slice(0, NAMES_IN_A_REASON).map(({ source }) => source);
  const read = `${countOf(pages.length, "page")} (${names.join(", ")}${pages.length > names.length ? ", …" : ""})`;
  const unread = unreadLines(skipped).slice(0, NAMES_IN_A_REASON);
  return [
    `${TOO_LITTLE}.`,
    most === 0 ? "No page could be read." : `Read: ${read}, enough for ${countOf(most, "lesson")} and not ${lessons}.`,
    ...(unread.length > 0 ? [`Not read: ${unread.join("; ")}.`] : []),
    "Name fuller docs with --docs: the manual's first page, its GitHub repository, or a folder.",
    ...(most > 0 ? [`Or ask for less with --lessons ${most}.`] : []),
  ].join(" ");
}

/** Whether a course is paused for the reason above. No research has begun, so its docs may still change. */
export function lacksDocs({ reason }: { reason: string | null }): boolean {
  return reason?.startsWith(TOO_LITTLE) ?? false;
}
