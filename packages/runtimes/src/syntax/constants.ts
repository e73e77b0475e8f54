import { expectedValues } from "./expected-values.ts";
import {
  enclosingFunction,
  isAskedFor,
  isFunction,
  isHandler,
  isLiteral,
  isPython,
  nameOf,
  ownNodes,
  statementsOf,
} from "./functions.ts";
import { excerpt, LONG_SHOT, type Mutant, replacing, type Site } from "./mutant.ts";
import { isWithin, overlaps } from "./span.ts";
import { descendants, field, parts, type Syntax } from "./syntax.ts";

const MOST_EXPECTED = 4;
/** An assertion that many values meet, so that several of them need not rule out one constant. */
const LOOSE_ASSERTION =
  /typeof|isinstance|\blen\(|\.length| [<>]=? |Greater|Less|Truthy|\.ok\(|assertTrue|includes|Contain|\bassert.* in /i;

/** Values that get past a test which checks only a result's type or truth. */
function plainValues(site: Site, type: string, results: Syntax[]): string[] {
  const [yes, no] = isPython(site) ? ["True", "False"] : ["true", "false"];
  const kinds = `${type} ${results.map((result) => result.type).join(" ")}`;
  if (/\[\]|array|list/i.test(kinds)) return ["[]", "[1]", '["x"]'];
  if (/bool|true|false|comparison|not_operator/.test(kinds)) return [yes, no];
  if (/number|\bint|float/.test(kinds)) return ["1", "0"];
  if (/str/.test(kinds)) return ['"x"', '""'];
  if (/jsx/.test(kinds)) return ["<div />", "null"];
  if (/dict|object|Record/.test(kinds)) return ["{}"];
  return [yes, "1", '"x"', "[]", no, "{}"];
}

/** Each value with its rank. Where the tests plainly expect several values, no constant is likely to pass. */
function candidates(site: Site, name: string, plain: string[]): [code: string, rank: number][] {
  const expected = expectedValues(site.tests, name);
  const nearest = expected.filter(({ distance }) => distance === expected[0]?.distance);
  const isVaried = nearest.length > 1 && nearest[0]?.distance === 0;
  const values = nearest.slice(0, isVaried ? 1 : MOST_EXPECTED).map(({ code }) => code);
  const isPinned = nearest[0]?.distance === 0;
  const others = isVaried ? [] : plain.filter((code) => !values.includes(code));
  const ordered = isPinned || nearest[0]?.distance === 1 ? [...values, ...others] : [...others, ...values];
  const isLoose = site.tests.some(({ text }) => LOOSE_ASSERTION.test(text));
  const rest = isLoose ? [...expected.slice(0, MOST_EXPECTED).map(({ code }) => code), ...plain] : [];
  const likely = ordered.map((code, index): [string, number] => [
    code,
    (isVaried ? 3 : 0) + index * (isPinned || name.startsWith("/") ? 4.5 : 1.5),
  ]);
  const longShots = rest.filter((code) => !ordered.includes(code));
  return [...likely, ...longShots.map((code, index): [string, number] => [code, LONG_SHOT + index])];
}

function takesInput(fn: Syntax): boolean {
  const parameters = parts(field(fn, "parameters")).length > 0 || field(fn, "parameter") !== undefined;
  return parameters || isHandler(fn) || enclosingFunction(fn) !== undefined || /\bthis\b/.test(fn.text);
}

function constantResults(fn: Syntax, site: Site): Mutant[] {
  const statements = statementsOf(fn);
  const own = statements.filter((statement) => isWithin(statement, site.gap));
  const [first, last] = [own[0], own.at(-1)];
  if (!first || !last || last !== statements.at(-1)) return [];
  const span = { start: first.start, end: last.end };
  const isExpression = first.field === "body";
  const results = isExpression
    ? [first]
    : ownNodes(fn).flatMap((node) => (node.type === "return_statement" && isWithin(node, span) ? parts(node) : []));
  const name = isHandler(fn) ? (/\/[\w/-]*/.exec(parts(fn.parent)[0]?.text ?? "")?.[0] ?? "") : nameOf(fn);
  const asked = isAskedFor(fn, site);
  if (name === "" || (results.length === 1 && isLiteral(results[0]))) return [];
  if (results.length === 0) {
    const change = `${excerpt(name)} does nothing`;
    // Unless the stub throws, leaving the gap open has most likely tried this already.
    const rank = /\b(throw|raise)\b/.test(site.gap.text) || !site.gap.required ? 2 : 6;
    return [replacing(site, span, isPython(site) ? "pass" : "", { kind: "emptied", rank, gross: asked, change })];
  }
  const plain = plainValues(site, field(fn, "return_type")?.text ?? "", results);
  const gross = asked && takesInput(fn);
  if (asked && !gross) return [];
  return candidates(site, name, plain).map(([code, rank]) =>
    replacing(site, span, isExpression ? `(${code})` : `return ${code}${isPython(site) ? "" : ";"}`, {
      kind: "constant",
      rank: gross ? rank : rank + 6,
      gross,
      family: `${site.gap.path}:${fn.start}`,
      change: `${excerpt(name)} always returns ${excerpt(code)}`,
    }),
  );
}

/** For a gap that only works out one variable. Outside a function, it must at least depend on another variable. */
function constantVariable(site: Site): Mutant[] {
  const [statement, ...others] = site.nodes.filter(
    (node) => node.type !== "comment" && node.parent && !isWithin(node.parent, site.gap),
  );
  const fn = statement && enclosingFunction(statement);
  const [assigned] = parts(statement?.type === "export_statement" ? parts(statement)[0] : statement);
  if (others.length > 0 || !/^(variable_declarator|assignment)$/.test(assigned?.type ?? "")) return [];
  const value = field(assigned, "value") ?? field(assigned, "right");
  if (!value || isLiteral(value) || isFunction(value)) return [];
  if (!fn && !descendants(value).some(({ type }) => type === "identifier")) return [];
  const traits = {
    kind: "constant",
    gross: site.gap.required && (!fn || takesInput(fn)),
    family: `${site.gap.name}:value`,
  };
  return candidates(site, fn ? nameOf(fn) : (parts(assigned)[0]?.text ?? ""), [])
    .slice(0, 2)
    .map(([code, rank]) => replacing(site, value, code, { ...traits, rank: rank + (fn ? 1 : LONG_SHOT) }));
}

/** A constant in place of a result, and a function that does nothing. */
export function constants(site: Site): Mutant[] {
  const functions = descendants(site.root).filter((node) => isFunction(node) && overlaps(node, site.gap));
  return [...functions.flatMap((fn) => constantResults(fn, site)), ...constantVariable(site)];
}
