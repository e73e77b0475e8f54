import { Refusal } from "../outline.ts";
import { above, argumentsIn, beside, type Dialect, dedent, linesIn, spanOf } from "./include.ts";

const DIRECTIVE = /^include::([^\s[][^[\n]*)\[(.*)\]$/gm;
const ATTRIBUTE = /^:([\w-]+): +(.{1,500})$/gm;
const TAG = /\b(?:tag|(end))::(\S+?)\[\]/;
/** Antora's `module:example$file`. */
const RESOURCE = /^(?:([\w-]+):)?(example|partial|page)\$(.+)$/;

/** `include::file[lines=1..5]` and `include::file[tags=a;b]`, with the attributes that the page itself sets. */
export const asciidoc: Dialect = (text, { page, file }) => {
  const attributes = new Map([["docdir", "."]]);
  const filledIn = (value: string): string =>
    value.replace(/\{([\w-]+)\}/g, (whole, name) => attributes.get(name) ?? whole).slice(0, 1000);
  for (const [, name = "", value = ""] of `${page.text}\n${text}`.matchAll(ATTRIBUTE)) {
    attributes.set(name, filledIn(value.trim()));
  }
  return [...text.matchAll(DIRECTIVE)].map((match) => {
    const name = filledIn(match[1] ?? "");
    const given = argumentsIn(match[2] ?? "");
    const [, module = ".", family, path] = RESOURCE.exec(name) ?? [];
    const [ranges, tags] = [given.get("lines"), given.get("tags") ?? given.get("tag")];
    const offset = given.get("leveloffset");
    return {
      ...spanOf(match),
      name,
      places: family ? above(file, `${module}/${family}s/${path}`) : [beside(file, name)],
      isProse: /\.(adoc|asciidoc|asc|ad|txt)$/.test(name),
      cut: (all) => {
        const lines = ranges ? linesIn(all, ranges.split(/[;,]/), "..") : tags ? tagged(all, tags.split(/[;,]/)) : all;
        return given.has("indent") ? dedent(lines) : lines;
      },
      ...(offset && { frame: (part) => `:leveloffset: ${offset}\n\n${part}\n\n:leveloffset: ${-Number(offset)}` }),
    };
  });
};

/** The innermost tag that is named decides. `*` is any tag, `**` the whole file, and `!` leaves out. */
function tagged(lines: string[], tags: string[]): string[] {
  const wanted = [tags.includes("**") || tags.every((tag) => tag.startsWith("!"))];
  const taken = lines.filter((line) => {
    const [, end, name] = TAG.exec(line) ?? [];
    if (!name) return wanted.at(-1);
    const rule = tags.find((tag) => tag === name || tag === `!${name}`) ?? tags.find((tag) => /^!?\*$/.test(tag));
    if (!end) wanted.push(rule ? !rule.startsWith("!") : (wanted.at(-1) ?? false));
    else if (wanted.length > 1) wanted.pop();
    return false;
  });
  if (taken.length === 0) throw new Refusal(`it has no tag ${tags.join(";")}`);
  return taken;
}
