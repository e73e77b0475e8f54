import { isAskedFor, isFunction, nameOf, statementsOf } from "./functions.ts";
import type { Maker } from "./language.ts";
import { excerpt, LONG_SHOT, type Mutant, mentions, replacing, type Site } from "./mutant.ts";
import { isWithin } from "./span.ts";
import { ancestors, descendants, field, parts, type Syntax } from "./syntax.ts";

const MOST_TRIED = 5;

/** What a language with declared result types must say for its functions to be made constant. */
export interface Results {
  /** A function's result type, as written. Undefined if it gives nothing back. */
  typeOf(fn: Syntax): string | undefined;
  /** The code of each value that this node of a test expects. */
  expectedAt(node: Syntax): string[];
  /** What a function of this type returns for an expected value. Undefined if the value cannot be of that type. */
  asResult(code: string, type: string): string | undefined;
  /** A first statement that returns. The rest of the function stays, since a compiler may refuse what is then unused. */
  early(result: string): string;
}

/** Values that get past a test which checks only a result's kind. */
const PLAIN = ["true", "false", "1", '"x"', "0"];

export function kindOfLiteral(code: string): "string" | "number" | "bool" | undefined {
  if (/^(["`]).*\1$/s.test(code)) return "string";
  if (/^-?\d[\w.]*$/.test(code)) return "number";
  return /^(true|false)$/.test(code) ? "bool" : undefined;
}

/** Those from the tests that name the function come first. */
function expected({ tests }: Site, name: string, results: Results): string[] {
  const nodes = tests.flatMap((test) => descendants(test));
  const isNear = (node: Syntax): boolean => mentions(ancestors(node).findLast(isFunction)?.text ?? "", name);
  const found = nodes.map((node) => ({ node, values: results.expectedAt(node) })).filter(({ values }) => values.length);
  return [...found.filter(({ node }) => isNear(node)), ...found].flatMap(({ values }) => values);
}

function constantResults(fn: Syntax, site: Site, results: Results): Mutant[] {
  const [name, type, statements] = [nameOf(fn), results.typeOf(fn), statementsOf(fn)];
  const first = statements.find((statement) => isWithin(statement, site.gap));
  if (!first || name === "" || !isWithin(statements.at(-1) ?? first, site.gap)) return [];
  const asked = isAskedFor(fn, site);
  const before = { start: first.start, end: first.start };
  if (type === undefined) {
    const traits = { kind: "emptied", rank: 2, gross: asked, change: `${excerpt(name)} does nothing` };
    return [replacing(site, before, `${results.early("")}\n`, traits)];
  }
  const isMethod =
    field(fn, "receiver") !== undefined ||
    (fn.type === "method_declaration" && !/\bstatic\b/.test(parts(fn)[0]?.text ?? ""));
  if (parts(field(fn, "parameters")).length === 0 && !isMethod) return [];
  const isConstant = statements.length === 1 && kindOfLiteral(first.text.replace(/^return\s+|;$/g, "")) !== undefined;
  const values = [...expected(site, name, results), ...PLAIN].flatMap((code) => results.asResult(code, type) ?? []);
  return [...new Set(isConstant ? [] : values)].slice(0, MOST_TRIED).map((code, index) =>
    replacing(site, before, `${results.early(code)}\n`, {
      kind: "constant",
      rank: index < 2 ? index * 3 + (asked ? 0 : 6) : LONG_SHOT + index,
      gross: asked,
      family: `${site.gap.path}:${fn.start}`,
      change: `${excerpt(name)} always returns ${excerpt(code)}`,
    }),
  );
}

/** A constant in place of a result, and a function that does nothing. */
export function typedConstants(results: Results): Maker {
  return (site) =>
    descendants(site.root).flatMap((node) => (isFunction(node) ? constantResults(node, site, results) : []));
}
