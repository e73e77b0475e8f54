import { asCode, beside, type Dialect, isMarkdown, linesIn, sectionIn, spanOf } from "./include.ts";

const LINK = /(?<!\\)\{\{ *#(include|rustdoc_include|playground) +([^\s:}]+)(?::([^\s}]*))?[^}\n]{0,200}\}\}/g;
const ANCHOR = /ANCHOR(?<end>_END)?:\s*(?<name>[\w-]+)/;

/** `{{#include file.rs:2:10}}` and `{{#include file.rs:anchor}}`. The lines that `rustdoc_include` folds away are left out. */
export const mdbook: Dialect = (text, { file }) =>
  [...text.matchAll(LINK)].map((match) => {
    const [, helper, name = "", part = ""] = match;
    return {
      ...spanOf(match),
      name,
      places: [beside(file, name)],
      isProse: isMarkdown(name),
      cut: (lines) => {
        if (part === "") return lines.filter((line) => !ANCHOR.test(line));
        return /^[\d:]+$/.test(part) ? linesIn(lines, [part], ":") : sectionIn(lines, ANCHOR, part);
      },
      ...(helper === "playground" && { frame: asCode(name) }),
    };
  });
