import { posix } from "node:path";
import { unfenced } from "../fences.ts";
import { above, argumentsIn, asCode, beside, type Dialect, isMarkdown, linesIn, spanOf } from "./include.ts";

const SHORTCODE = /\{\{[<%] *([\w-]+)\s([^{}]{1,1000}?)\/?[>%]\}\}/g;
const NAMES_A_FILE = /^(code|code[-_]?(sample|new|snippet|import)|include([-_]?(code|file))?|read[-_]?file)$/i;
/** Where sites keep the files that their shortcodes read. */
const FOLDERS = ["examples", "includes", ".", "static", "assets"];

/** Each Hugo site writes its own shortcodes, so these are known by their usual names. Quarto's `include` is one of them. */
export const hugo: Dialect = (text, { file }) => {
  const outsideFences = new Set(unfenced(text, SHORTCODE).map(({ index }) => index));
  const closed = new Set([...text.matchAll(/\{\{[<%] *\/ *([\w-]+)/g)].map(([, shortcode]) => shortcode));
  return [...text.matchAll(SHORTCODE)].flatMap((match) => {
    const [, shortcode = "", list = ""] = match;
    const given = argumentsIn(list);
    // A shortcode that wraps its code names a file only as a title.
    const named = NAMES_A_FILE.test(shortcode) && !closed.has(shortcode);
    const name = named ? (given.get("file") ?? given.get("path") ?? given.get("0")) : given.get("include");
    if (!name || (!named && shortcode !== "tab")) return [];
    const language = given.get("lang") ?? given.get("language") ?? given.get("codelang") ?? given.get("1");
    const names = posix.extname(name) === "" && !language ? [`${name}.md`, name] : [name];
    const isProse = isMarkdown(names[0] ?? "") && !language && given.get("code") !== "true";
    const title = named ? undefined : given.get("name");
    const ranges = given.get("lines");
    const frame = isProse
      ? (prose: string) => (title ? `**${title}:**\n\n${prose}` : prose)
      : asCode(name, language, title);
    return {
      ...spanOf(match),
      name,
      places: [
        ...(name.startsWith("/") ? [] : names.map((each) => beside(file, each))),
        ...above(file, ...FOLDERS.flatMap((folder) => names.map((each) => `${folder}/${each}`))),
      ],
      isProse,
      ...(ranges && { cut: (lines: string[]) => linesIn(lines, ranges.split(","), "-") }),
      ...(outsideFences.has(match.index) && { frame }),
    };
  });
};
