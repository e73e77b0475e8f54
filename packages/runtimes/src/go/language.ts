import { C_LOGIC, conditions } from "../syntax/conditions.ts";
import { type Language, treeSitter } from "../syntax/language.ts";
import { slips } from "../syntax/slips.ts";
import { ancestors, field, parts, type Syntax } from "../syntax/syntax.ts";
import { kindOfLiteral, typedConstants } from "../syntax/typed-constants.ts";

const WANTED = /want|expect|result|out/i;

const isValue = ({ type, text }: Syntax): boolean => type === "composite_literal" || kindOfLiteral(text) !== undefined;

/** What a result is compared with, what is named as wanted, and the last of a row in a table of cases. */
function expectedAt(node: Syntax): string[] {
  const [first, second] = parts(node);
  const last = parts(node).at(-1);
  const isRow = node.type === "literal_value" && ancestors(node)[1]?.type === "literal_value";
  const isCompared = node.type === "binary_expression" && /^[!=]=$/.test(field(node, "operator")?.text ?? "");
  const isNamed = /^(keyed_element|short_var_declaration)$/.test(node.type) && WANTED.test(first?.text ?? "");
  const isAsserted = node.type === "argument_list" && /Equal$/.test(field(node.parent, "function")?.text ?? "");
  const found = isAsserted ? parts(node).slice(0, 3) : isCompared ? [first, second] : isNamed || isRow ? [last] : [];
  return found.flatMap((each) => {
    const value = each && /^(literal_element|expression_list)$/.test(each.type) ? parts(each)[0] : each;
    return value && isValue(value) ? value.text : [];
  });
}

function asResult(code: string, written: string): string | undefined {
  const [type = "", ...others] = written
    .replace(/^\(|\)$/g, "")
    .split(/,\s*/)
    .map((each) => each.replace(/^\w+ /, ""));
  const kind = /^(u?int|float|byte)/.test(type) ? "number" : type;
  const rest = others.map((other) => ({ error: "nil", bool: "true" })[other] ?? `*new(${other})`);
  return kindOfLiteral(code) === kind || code.startsWith(`${type}{`) ? [code, ...rest].join(", ") : undefined;
}

export const language: Language = {
  files: /\.go$/,
  grammar: treeSitter("go"),
  comment: "//",
  hasDefinitions: true,
  mutants: [
    typedConstants({
      typeOf: (fn) => field(fn, "result")?.text,
      expectedAt,
      asResult,
      early: (result) => `if true { return ${result} }`,
    }),
    (site) => conditions(site, C_LOGIC),
    slips,
  ],
};
