import { posix } from "node:path";
import { formatOfName } from "../../format.ts";
import { fenced } from "../fences.ts";
import { Refusal, type Span } from "../outline.ts";

/** How far above the named folder a project's root is looked for. */
const LEVELS_ABOVE = 6;
const LANGUAGES: Record<string, string> = { py: "python", rs: "rust", rb: "ruby", yml: "yaml", txt: "" };

/** A place in a page that stands for another file. */
export interface Include extends Span {
  /** The file, as the page names it. */
  name: string;
  /** Where it may be, the likeliest first. */
  places: string[];
  /** The wanted lines of the file. Throws a `Refusal` if they are not there. */
  cut?: (lines: string[]) => string[];
  /** True when the file is part of the page, and so may have includes of its own. */
  isProse: boolean;
  /** What goes around the text, such as a fence. */
  frame?: (text: string) => string;
}

export interface Context {
  page: { path: string; text: string };
  /** The file that the text is from: the page, or one that it includes. */
  file: string;
  /** The closest file of that name in the page's folder or above. */
  nearest(name: string): Promise<{ folder: string; text: string } | undefined>;
}

/** Finds one tool's includes. */
export type Dialect = (text: string, context: Context) => Include[] | Promise<Include[]>;

export function spanOf(match: RegExpExecArray): Span {
  return { start: match.index + match[0].search(/\S/), end: match.index + match[0].length };
}

export function beside(file: string, name: string): string {
  return posix.join(posix.dirname(file), name);
}

/** `name` in the file's folder, then in each folder above it. */
export function above(file: string, ...names: string[]): string[] {
  const levels = file.split("/").length + LEVELS_ABOVE;
  return Array.from({ length: levels }, (_, level) =>
    names.map((name) => beside(file, `${"../".repeat(level)}./${name}`)),
  ).flat();
}

export function isMarkdown(name: string): boolean {
  return formatOfName(name) === "markdown" || formatOfName(name) === "mdx";
}

export function languageOf(name: string): string {
  const ending = posix.extname(name).slice(1);
  return Object.hasOwn(LANGUAGES, ending) ? (LANGUAGES[ending] ?? "") : ending;
}

/** A frame that shows a file as code, under its title if it has one. */
export function asCode(name: string, language?: string, title?: string): (code: string) => string {
  return (code) => (title ? `**${title}:**\n\n` : "") + fenced(code, language || languageOf(name));
}

/** Takes ranges such as `2`, `2-5`, `-5` and `2-`, which count from 1 and hold both their ends. */
export function linesIn(lines: string[], ranges: string[], dash: string): string[] {
  const taken = ranges.slice(0, 100).flatMap((range) => {
    const [first = "", last = first] = range.split(dash).map((end) => end.trim());
    const indexOf = (end: string): number => (Number(end) < 0 ? lines.length + Number(end) : Number(end) - 1);
    return lines.slice(first ? Math.max(indexOf(first), 0) : 0, last ? indexOf(last) + 1 : undefined);
  });
  if (taken.length === 0) throw new Refusal(`it has no lines ${ranges.join(",")}`);
  return taken;
}

/**
 * The lines between a section's marks, less the marks of other sections. `mark` has the groups `name`, and `end` on a
 * closing mark. A name that is used for several sections gives all of them.
 */
export function sectionIn(lines: string[], mark: RegExp, name: string): string[] {
  let isFound = false;
  let isInside = false;
  const taken = lines.filter((line) => {
    const found = mark.exec(line)?.groups;
    if (found && (found.name ?? name) === name) isInside = found.end === undefined && found.name === name;
    isFound ||= isInside;
    return isInside && !found;
  });
  if (!isFound) throw new Refusal(`it has no section named ${name}`);
  return taken;
}

/** Takes off the indentation that all lines share, or at most `columns` of it. */
export function dedent(lines: string[], columns = Infinity): string[] {
  const shared = lines.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), columns);
  return lines.map((line) => line.slice(shared));
}

/** The `name="value"` pairs of a tag. Values with no name are numbered from 0. */
export function argumentsIn(text: string): Map<string, string> {
  const found = new Map<string, string>();
  let position = 0;
  for (const [, name, ...values] of text.matchAll(/(?:([\w-]+)=)?(?:"([^"]*)"|'([^']*)'|`([^`]*)`|([^\s,]+))/g)) {
    found.set(name ?? String(position++), values.find((value) => value !== undefined) ?? "");
  }
  return found;
}

/** The text after the first `start` and before the `end` that follows it. */
export function between(lines: string[], start: string | undefined, end: string | undefined): string[] {
  let text = lines.join("\n");
  const indexOf = (words: string): number => {
    if (!text.includes(words)) throw new Refusal(`it does not hold "${words}"`);
    return text.indexOf(words);
  };
  if (start) text = text.slice(indexOf(start) + start.length);
  return (end ? text.slice(0, indexOf(end)) : text).split("\n");
}
