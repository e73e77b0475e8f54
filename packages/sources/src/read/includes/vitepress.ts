import { unfenced } from "../fences.ts";
import { above, asCode, beside, type Dialect, dedent, linesIn, sectionIn, spanOf } from "./include.ts";

const SNIPPET = /^[ \t]*<<< +([^\s#{]+)(?:#([\w-]+))?(?: ?\{[^}\n]*\})?(?: +\[(.+)\])?[ \t]*$/gm;
const PAGE = /<!-- *@include: *([^\s#{]+?)(?:#([\w-]+))?(?:\{(\d*,\d*)\})? *-->/g;
const REGION = /# ?(?<end>end)?region\b(?: +(?<name>\w[\w-]*))?/;

/** `<<< @/file.js#region` for code, and `<!--@include: ./part.md{3,9}-->` for part of a page. */
export const vitepress: Dialect = (text, { file }) =>
  [...unfenced(text, SNIPPET), ...unfenced(text, PAGE)].map((match) => {
    const [whole, name = "", region, last] = match;
    const isProse = whole.startsWith("<!--");
    return {
      ...spanOf(match),
      name,
      places: name.startsWith("@") ? above(file, name.slice(1)) : [beside(file, name)],
      isProse,
      cut: (all) => {
        const lines = region ? dedent(sectionIn(all, REGION, region)) : all;
        return isProse && last ? linesIn(lines, [last], ",") : lines;
      },
      ...(!isProse && { frame: asCode(name, undefined, last) }),
    };
  });
