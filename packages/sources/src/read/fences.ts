import type { Span } from "./outline.ts";

const FENCE_LINE = /^[ \t>]*(`{3,}|~{3,})(.*)$/gm;

export interface Fence extends Span {
  /** What follows the opening marks: the language, and whatever else a tool puts there. */
  info: string;
  body: string;
}

/** Code in a fence that is longer than any inside it. */
export function fenced(code: string, language = ""): string {
  const longestRun = (code.match(/`{3,}/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const marks = "`".repeat(longestRun + 1);
  return `${marks}${language}\n${code}\n${marks}`;
}

/** The closed fences of a text that is not yet plain Markdown, at any indentation. Each starts at its marks. */
export function fencesIn(text: string): Fence[] {
  const fences: Fence[] = [];
  let open: { marks: string; info: string; start: number; bodyStart: number } | undefined;
  for (const { 0: line, 1: marks = "", 2: rest = "", index } of text.matchAll(FENCE_LINE)) {
    const end = index + line.length;
    if (!open) {
      if (!rest.includes("`"))
        open = { marks, info: rest.trim(), start: index + line.indexOf(marks), bodyStart: end + 1 };
    } else if (marks.startsWith(open.marks) && rest.trim() === "") {
      fences.push({ start: open.start, end, info: open.info, body: text.slice(open.bodyStart, index) });
      open = undefined;
    }
  }
  return fences;
}

/** The matches that start outside every fence. */
export function unfenced(text: string, pattern: RegExp): RegExpExecArray[] {
  let fences: Fence[] | undefined;
  let next = 0;
  return [...text.matchAll(pattern)].filter(({ index }) => {
    fences ??= fencesIn(text);
    while ((fences[next]?.end ?? Infinity) <= index) next++;
    return index < (fences[next]?.start ?? Infinity);
  });
}
