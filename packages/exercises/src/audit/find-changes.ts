import type { Span } from "@coursewright/runtimes/syntax";
import { diffArrays } from "diff";

/** Whole lines that differ between two texts. Either side may be empty. */
export interface Change {
  before: Span;
  after: Span;
}

function linesOf(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

/** Changes with only a closing bracket between them are one: such a line matches by accident. */
export function findChanges(before: string, after: string): Change[] {
  const [old, now] = [linesOf(before), linesOf(after)];
  const trimmed = (lines: string[]): string[] => lines.map((line) => line.trimEnd());
  const take = (lines: string[], count: number): string => lines.splice(0, count).join("");
  const changes: Change[] = [];
  let [left, right] = [0, 0];
  let open: Change | undefined;
  for (const { added, removed, count } of diffArrays(trimmed(old), trimmed(now))) {
    const [gone, come] = [added ? "" : take(old, count), removed ? "" : take(now, count)];
    if ((added || removed) && !open) {
      open = { before: { start: left, end: left }, after: { start: right, end: right } };
      changes.push(open);
    }
    left += gone.length;
    right += come.length;
    if (open && (added || removed)) [open.before.end, open.after.end] = [left, right];
    else if (/\w/.test(come)) open = undefined;
  }
  return changes;
}
