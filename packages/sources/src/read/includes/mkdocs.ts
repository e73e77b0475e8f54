import { posix } from "node:path";
import { unfenced } from "../fences.ts";
import type { Span } from "../outline.ts";
import {
  above,
  argumentsIn,
  asCode,
  beside,
  between,
  type Context,
  type Dialect,
  type Include,
  isMarkdown,
  linesIn,
  sectionIn,
  spanOf,
} from "./include.ts";

const SNIPPET = /^[ \t]*-+8<-+[ \t]+(["'])(.+)\1$/gm;
const SNIPPET_BLOCK = /^[ \t]*-+8<-+\n((?:.*\n){1,200}?)[ \t]*-+8<-+$/gm;
const SNIPPET_PART = /:(?:([-\d:,]+)|([a-z][\w-]*))$/i;
const SECTION = /-8<-+[ \t]+\[ *(?:start|(?<end>end)) *: *(?<name>[\w-]+) *\]/;
/** The extensions `markdown-include` and `mdx_include`. */
const BANG = /(?<!\\)\{!>? *([^\s!]+)([^!\n]{0,200})!\}/g;
/** FastAPI's `markdown-include-variants`. */
const STAR = /^[ \t]*\{\* +(\S+)(.{0,500})\*\}[ \t]*$/gm;
/** The plugins `include-markdown` and `macros`. */
const TAG = /\{%-?\s*include(?:-markdown)?\s+(["'][^%]{1,500}?)-?%\}/g;

/** The includes of MkDocs's extensions and plugins. */
export const mkdocs: Dialect = async (text, context) => {
  if (!/8<-|\{[!*%]/.test(text)) return [];
  const bases = await basesOf(context);
  const placesOf = (name: string): string[] => [
    ...bases.map((base) => posix.join(base, name)),
    ...above(context.file, name),
  ];
  const fileAt = (span: Span, name: string): Include => ({
    ...span,
    name,
    places: placesOf(name),
    isProse: isMarkdown(name),
  });
  const snippetAt = (span: Span, named: string): Include => {
    const [part = "", ranges, section] = SNIPPET_PART.exec(named) ?? [];
    const cut = (lines: string[]): string[] => {
      if (section) return sectionIn(lines, SECTION, section);
      return (ranges ? linesIn(lines, ranges.split(","), ":") : lines).filter((line) => !SECTION.test(line));
    };
    return { ...fileAt(span, named.slice(0, named.length - part.length)), cut };
  };
  const rangedAt = (match: RegExpExecArray): Include => {
    const [, name = "", options = ""] = match;
    const ranges = /ln[:[]([\d:, -]+)|lines=([\d -]+)/.exec(options);
    const cut = (lines: string[]): string[] =>
      ranges ? linesIn(lines, (ranges[1] ?? ranges[2] ?? "").trim().replaceAll("-", ":").split(/[, ]+/), ":") : lines;
    return { ...fileAt(spanOf(match), name), cut };
  };

  return [
    ...[...text.matchAll(SNIPPET)]
      .filter((match) => !match[2]?.startsWith(";"))
      .map((match) => snippetAt(spanOf(match), match[2]?.trim() ?? "")),
    ...[...text.matchAll(SNIPPET_BLOCK)].flatMap((match) => {
      const names = (match[1] ?? "").split("\n").map((line) => line.trim());
      const { start, end } = spanOf(match);
      return names
        .filter((name) => name !== "" && !name.startsWith(";"))
        .map((name, index) => snippetAt({ start: index === 0 ? start : end, end }, name));
    }),
    ...[...text.matchAll(BANG)].filter((match) => /\.\w+$/.test(match[1] ?? "")).map(rangedAt),
    ...unfenced(text, STAR).map((match) => ({
      ...rangedAt(match),
      isProse: false,
      frame: asCode(match[1] ?? "", undefined, /title\["(.+?)"\]/.exec(match[2] ?? "")?.[1]),
    })),
    ...[...text.matchAll(TAG)].map((match) => {
      const given = argumentsIn(match[1] ?? "");
      const name = given.get("0") ?? "";
      return {
        ...fileAt(spanOf(match), name),
        places: name.startsWith(".") ? [beside(context.file, name)] : placesOf(`docs/${name}`).concat(placesOf(name)),
        cut: (lines: string[]) => between(lines, given.get("start"), given.get("end")),
      };
    }),
  ];
};

/** Each `base_path` in the project's settings, and their own folder, where MkDocs is run. */
async function basesOf({ nearest }: Context): Promise<string[]> {
  const settings = (await nearest("mkdocs.yml")) ?? (await nearest("mkdocs.yaml"));
  if (!settings) return [];
  const bases: string[] = [];
  if (settings.text.includes("base_path")) {
    const { isScalar, parseDocument, visit } = await import("yaml");
    visit(parseDocument(settings.text), {
      Scalar(key, { value }, path) {
        const isBase = path.some((node) => "key" in node && isScalar(node.key) && node.key.value === "base_path");
        if (isBase && key !== "key") bases.push(String(value).replace("$config_dir", ".").replace("$docs_dir", "docs"));
      },
    });
  }
  return [...bases, "."].map((base) => posix.join(settings.folder, base));
}
