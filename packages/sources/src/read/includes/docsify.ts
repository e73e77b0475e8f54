import { unfenced } from "../fences.ts";
import { above, asCode, between, type Dialect, dedent, isMarkdown, spanOf } from "./include.ts";

const EMBED = /^[ \t]*\[[^\]\n]*\]\((\S+) +['"]:include\b([^'"\n]*)['"]\)/gm;
const MEDIA = /\.(html?|mp[34]|ogg)$|:type=(iframe|video|audio)/;

/** `[label](file.js ':include :type=code :fragment=name')`. */
export const docsify: Dialect = (text, { file }) =>
  unfenced(text, EMBED).flatMap((match) => {
    const [, name = "", options = ""] = match;
    const isCode = options.includes(":type=code");
    if (!isCode && (MEDIA.test(name) || MEDIA.test(options))) return [];
    const isProse = !isCode && (isMarkdown(name) || options.includes(":type=markdown"));
    const mark = /:fragment=([\w-]+)/.exec(options)?.[1]?.replace(/.+/, "[$&]");
    return {
      ...spanOf(match),
      name,
      places: above(file, name),
      isProse,
      ...(mark && { cut: (lines: string[]) => dedent(between(lines, mark, mark).slice(1, -1)) }),
      ...(!isProse && { frame: asCode(name) }),
    };
  });
