import { posix } from "node:path";
import { fencesIn } from "../fences.ts";
import { Refusal, type Span } from "../outline.ts";
import { opensLiteral } from "../read-text.ts";
import {
  above,
  asCode,
  beside,
  between,
  type Context,
  type Dialect,
  dedent,
  type Include,
  languageOf,
  linesIn,
} from "./include.ts";

const DIRECTIVE = /^\.\. +(literalinclude|include):: +([^<\s].*)/;
const MYST_DIRECTIVE = /^\{(literalinclude|include)\} +(.+)/;
const OPTION = /^[ \t]*:?([\w-]+):(.*)$/gm;

interface Directive extends Span {
  kind: string;
  name: string;
  options: string;
}

/** `.. literalinclude::` and `.. include::`, but not where a page only shows them as an example. */
export const sphinx: Dialect = (text, context) => {
  const directives: Directive[] = [];
  let literalIndent = Infinity;
  let open: (Directive & { indent: number }) | undefined;
  for (const { 0: line, index } of text.matchAll(/^.*$/gm)) {
    const indent = line.search(/\S/);
    if (open && indent > open.indent) {
      open.options += `${line}\n`;
      open.end = index + line.length;
      continue;
    }
    open = undefined;
    if (indent < 0 || indent > literalIndent) continue;
    literalIndent = opensLiteral(line.trim()) ? indent : Infinity;
    const [, kind, name = ""] = DIRECTIVE.exec(line.trim()) ?? [];
    if (!kind) continue;
    open = { kind, name, options: "", indent, start: index + indent, end: index + line.length };
    directives.push(open);
  }
  return Promise.all(directives.map((directive) => includeOf(directive, context, asCodeBlock)));
};

/** The same two directives, as MyST writes them in Markdown. */
export const myst: Dialect = (text, context) =>
  Promise.all(
    fencesIn(text).flatMap(({ start, end, info, body }) => {
      const [, kind, name = ""] = MYST_DIRECTIVE.exec(info) ?? [];
      return kind ? includeOf({ start, end, kind, name, options: body }, context, asCode) : [];
    }),
  );

async function includeOf(directive: Directive, context: Context, frameOf: typeof asCode): Promise<Include> {
  const { start, end, kind, name } = directive;
  const options = new Map([...directive.options.matchAll(OPTION)].map(([, key, value = ""]) => [key, value.trim()]));
  const option = (key: string): string | undefined => options.get(key)?.replace(/^"(.*)"$/, "$1");
  const isProse = kind === "include" && !options.has("literal") && !options.has("code");
  return {
    start,
    end,
    name,
    places: await placesOf(name, context),
    isProse,
    cut: (lines) => (kind === "include" ? includedLines(lines, option) : literalLines(lines, option)),
    ...(!isProse && { frame: frameOf(name, option("language") ?? option("code"), option("caption")) }),
  };
}

/** A leading slash stands for the folder of the docs' sources. */
async function placesOf(name: string, { page, file, nearest }: Context): Promise<string[]> {
  if (!name.startsWith("/")) return [beside(page.path, name), beside(file, name)];
  const settings = await nearest("conf.py");
  return [...(settings ? [posix.join(settings.folder, name)] : []), ...above(page.path, name.slice(1))];
}

function asCodeBlock(name: string, language?: string, title?: string): (code: string) => string {
  const caption = title ? `   :caption: ${title}\n` : "";
  return (code) => `.. code-block:: ${language || languageOf(name)}\n${caption}\n${code.replace(/^(?=.)/gm, "   ")}\n`;
}

type Option = (key: string) => string | undefined;

/** Docutils counts lines from 0 and leaves out the last, and its marks are text and not whole lines. */
function includedLines(lines: string[], option: Option): string[] {
  const [first, last] = [option("start-line"), option("end-line")].map((line) => (line ? Number(line) : undefined));
  return between(lines.slice(first, last), option("start-after"), option("end-before"));
}

/** The options apply in this order, so `lines` counts within what the marks left. */
function literalLines(all: string[], option: Option): string[] {
  let lines = option("pyobject")?.split(".").reduce(definitionIn, all) ?? all;
  const lineWith = (words: string, from = 0): number => {
    const found = lines.findIndex((line, index) => index >= from && line.includes(words));
    if (found < 0) throw new Refusal(`it does not hold "${words}"`);
    return found;
  };
  const [startAt, startAfter, endAt, endBefore] = ["start-at", "start-after", "end-at", "end-before"].map(option);
  if (startAt) lines = lines.slice(lineWith(startAt));
  if (startAfter) lines = lines.slice(lineWith(startAfter) + 1);
  if (endAt) lines = lines.slice(0, lineWith(endAt) + 1);
  if (endBefore) lines = lines.slice(0, lineWith(endBefore, 1));
  const ranges = option("lines");
  if (ranges) lines = linesIn(lines, ranges.split(","), "-");
  if (option("dedent") !== undefined) lines = dedent(lines, Number(option("dedent") || Infinity));
  return [option("prepend") ?? [], lines, option("append") ?? []].flat();
}

/** A Python class or function with its decorators, found by indentation. Of several, the outermost. */
function definitionIn(lines: string[], name: string): string[] {
  const depthOf = (index: number): number => lines[index]?.search(/\S/) ?? 0;
  const [start] = lines
    .flatMap((line, index) => (/^\s*(?:async )?(?:def|class) +(\w+)/.exec(line)?.[1] === name ? index : []))
    .sort((a, b) => depthOf(a) - depthOf(b));
  if (start === undefined) throw new Refusal(`it does not define ${name}`);
  const endsIt = (index: number): boolean => depthOf(index) >= 0 && depthOf(index) <= depthOf(start);
  let [first, end, isInString] = [start, start + 1, false];
  for (; end < lines.length; end++) {
    const line = lines[end] ?? "";
    if (!isInString && endsIt(end) && !/^\s*[)\]]/.test(line)) break;
    if ((line.match(/"""|'''/g)?.length ?? 0) % 2 === 1) isInString = !isInString;
  }
  for (let index = start - 1; index >= 0 && depthOf(index) >= depthOf(start); index--) {
    if (!endsIt(index) || /^\s*[)\]]/.test(lines[index] ?? "")) continue;
    if (!lines[index]?.trimStart().startsWith("@")) break;
    first = index;
  }
  return lines.slice(first, end);
}
