import { readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { GoodWork } from "./good-work.ts";

/** `path` leads from the root of the good work, as in `lessons.u1-l1.quiz.0.right`. */
const Edit = z.union([
  z.strictObject({ path: z.string(), find: z.string().min(1), replace: z.string() }),
  z.strictObject({ path: z.string(), value: z.json() }),
]);

export const Fault = z.strictObject({
  what: z.string(),
  /** It is caught when a blocking finding names one of these. */
  parts: z.array(z.string()).min(1),
  edits: z.array(Edit).min(1),
});
export type Fault = z.infer<typeof Fault>;

/** One review of `research`, `plan` or a lesson. With no fault in it, whatever blocks is a false alarm. */
export const Case = z.strictObject({ work: z.string(), faults: z.array(Fault) });
export type Case = z.infer<typeof Case>;

/** A sitting holds each piece of work at most once, so that one answerer can take it with nothing to compare. */
export const Sittings = z.array(
  z
    .array(Case)
    .refine((cases) => new Set(cases.map(({ work }) => work)).size === cases.length, "holds a piece of work twice"),
);

export function loadSittings(): Case[][] {
  return Sittings.parse(JSON.parse(readFileSync(join(import.meta.dirname, "fixtures/sittings.json"), "utf8")));
}

type Node = Record<string, unknown>;

/** An edit that would change nothing is an error: the fault would be counted, and not be there. */
export function plant(good: GoodWork, faults: Fault[]): GoodWork {
  const work = structuredClone(good);
  for (const edit of faults.flatMap(({ edits }) => edits)) {
    const keys = edit.path.split(".");
    const key = keys.pop() ?? "";
    const parent = keys.reduce<Node | undefined>((node, each) => node?.[each] as Node | undefined, work);
    const before = parent?.[key];
    const after = "value" in edit ? edit.value : String(before).replace(edit.find, () => edit.replace);
    if (!parent || before === undefined || JSON.stringify(after) === JSON.stringify(before)) {
      throw new Error(`The edit at ${edit.path} changes nothing.`);
    }
    parent[key] = after;
  }
  return GoodWork.parse(work);
}
