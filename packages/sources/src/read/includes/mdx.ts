import { fenced, fencesIn, unfenced } from "../fences.ts";
import {
  above,
  argumentsIn,
  asCode,
  beside,
  type Dialect,
  type Include,
  isMarkdown,
  linesIn,
  spanOf,
} from "./include.ts";

const IMPORT = /^import\s+(\w+)(?:\s*,\s*\{[^}]{0,300}\})?\s+from\s+["']([^"'\n]+)["']/gm;
const AS_TEXT = /raw-loader|\?raw$/;
/** An element that is empty, or holds one expression. */
const ELEMENT = /<([A-Z][\w.]*|pre|code)\b([^<>]{0,1000}?)(?:\/>|>\s*(\{[^<>]{1,300}\})\s*<\/\1>)/g;
/** How bundlers name the project's root or its `src`. */
const ROOT = /^(@site\/|[@~]\/|<rootDir>\/|\/)/;

/** Files that a page imports as text or as a partial page, and fences that name a `file=`. */
export const mdx: Dialect = (text, { file }) => {
  const imports = new Map(unfenced(text, IMPORT).map(([, name = "", from = ""]) => [name, from]));
  const fileAt = (from: string): Pick<Include, "name" | "places"> => {
    const name = from.replace(/^.*!|\?\w*$/g, "");
    const path = name.replace(ROOT, "");
    return { name, places: name.startsWith(".") ? [beside(file, name)] : above(file, path, `src/${path}`) };
  };

  const elements = unfenced(text, ELEMENT).flatMap((match): Include[] => {
    const [, tag = "", attributes = "", content = ""] = match;
    const { start, end } = spanOf(match);
    const given = argumentsIn(attributes);
    const partial = tag === "Snippet" && given.has("file") ? `/snippets/${given.get("file")}` : imports.get(tag);
    if (partial && isMarkdown(partial)) return [{ start, end, ...fileAt(partial), isProse: true }];
    const language = given.get("language") ?? given.get("lang") ?? /language-(\w+)/.exec(attributes)?.[1];
    const words = `${attributes}${content}`.match(/\{[^{}]*\}/g)?.flatMap((code) => code.match(/\w+/g) ?? []);
    return [...new Set(words)]
      .map((word) => imports.get(word) ?? "")
      .filter((from) => AS_TEXT.test(from))
      .map(fileAt)
      .map(({ name, places }, index) => {
        const frame = asCode(name, language?.match(/^\w+$/)?.[0], given.get("title"));
        return { start: index === 0 ? start : end, end, name, places, isProse: false, frame };
      });
  });

  const fences = fencesIn(text).flatMap(({ start, end, info, body }): Include[] => {
    const [name, range] = (body.trim() === "" && argumentsIn(info).get("file")?.split("#")) || [];
    if (!name) return [];
    const cut = (lines: string[]): string[] => (range ? linesIn(lines, [range.replaceAll("L", "")], "-") : lines);
    const frame = (code: string): string => fenced(code, /^[\w+#-]*(?= )/.exec(info)?.[0]);
    return [{ start, end, ...fileAt(name), isProse: false, cut, frame }];
  });
  return [...elements, ...fences];
};
