import { z } from "zod";
import { CourseRequest, DocsList } from "./course.ts";
import type { Finding } from "./finding.ts";
import { SkippedPage } from "./passage.ts";

/** The body of `POST /v1/courses/{id}/refresh`. Uploaded docs cannot be fetched again, so `docs` brings new uploads. */
export const RefreshRequest = z
  .strictObject({
    check: z.boolean().default(false),
    docs: DocsList.optional(),
    docsPackage: CourseRequest.shape.docsPackage,
    /** Goes on though much of the evidence is gone. */
    confirm: z.boolean().default(false),
    /** The refresh to take back. It is named, so that a request that is sent twice takes back only one. */
    undo: z.uuid().optional(),
  })
  .refine(({ undo, check, docs }) => !undo || !(check || docs), "undo goes with neither check nor docs");
export type RefreshRequest = z.infer<typeof RefreshRequest>;

/** Where a course's docs are. */
export const DocsChoice = z.object({ docs: DocsList, docsPackage: CourseRequest.shape.docsPackage });
export type DocsChoice = z.infer<typeof DocsChoice>;

/** A request to refresh, as the researcher gets it. */
export const RefreshOrder = DocsChoice.extend({
  check: z.boolean(),
  confirm: z.boolean().optional(),
  undo: z.uuid().optional(),
});
export type RefreshOrder = z.infer<typeof RefreshOrder>;

export const STALE_FACT = "stale-fact";

export function isStaleFact({ check }: Finding): boolean {
  return check === STALE_FACT;
}

export const StaleFact = z.object({
  text: z.string(),
  /** `changed`: its section is still there, in other words. `vanished`: the section is gone. */
  state: z.enum(["changed", "vanished"]),
  source: z.string(),
  lessons: z.array(z.string()),
});
export type StaleFact = z.infer<typeof StaleFact>;

export const RefreshReport = z.object({
  /** How many facts the lessons rest on. */
  facts: z.int(),
  stale: z.array(StaleFact),
  /** Cited pages that could not be read this time. Their facts stay. */
  unchecked: z.array(SkippedPage),
  /** How many of the docs were uploads, which say nothing of what has changed since they were sent. */
  uploads: z.int().default(0),
  /** The lessons that an earlier refresh replaced, for facts that the docs hold again. */
  restorable: z.array(z.string()).default([]),
  /** Why nothing is changed without `confirm`. */
  held: z.string().nullable().default(null),
  /** The lessons that were sent back. This and `restored` are empty when the refresh was held, or a mere check. */
  rebuilt: z.array(z.string()),
  /** The lessons that got an earlier version back, at no cost. */
  restored: z.array(z.string()).default([]),
  /** The refresh that this one took back. */
  undid: z.uuid().nullable().default(null),
});
export type RefreshReport = z.infer<typeof RefreshReport>;

export const RefreshView = RefreshReport.extend({
  /** The id of the refresh that can be undone next. */
  undoable: z.uuid().nullable().default(null),
});
export type RefreshView = z.infer<typeof RefreshView>;

export function replacedBy({ rebuilt, restored }: RefreshReport): string[] {
  return [...new Set([...rebuilt, ...restored])];
}

/** The latest of a course's reports, which are given oldest first. */
export function refreshView(reports: { id: string; value: RefreshReport }[]): RefreshView | null {
  const undone = new Set(reports.map(({ value }) => value.undid));
  const undoable = reports.findLast(({ id, value }) => !value.undid && !undone.has(id) && replacedBy(value).length > 0);
  const latest = reports.at(-1);
  return latest ? { ...latest.value, undoable: undoable?.id ?? null } : null;
}
