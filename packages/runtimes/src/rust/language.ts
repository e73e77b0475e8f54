import { C_LOGIC, conditions } from "../syntax/conditions.ts";
import { type Language, treeSitter } from "../syntax/language.ts";
import { slips } from "../syntax/slips.ts";
import { field, parts, type Syntax } from "../syntax/syntax.ts";
import { kindOfLiteral, typedConstants } from "../syntax/typed-constants.ts";

const PLAIN_VALUE = /^(?:[\s\d_.,&()[\]-]|"[^"]*"|true|false|None|Some|Ok|vec!|to_string|String::from)+$/;

/** A macro's arguments are only tokens to the grammar, so they are split at its commas. */
function expectedAt(node: Syntax): string[] {
  if (node.type !== "macro_invocation" || field(node, "macro")?.text !== "assert_eq") return [];
  const tokens = parts(node).at(-1)?.children.slice(1, -1) ?? [];
  const [left = "", right = ""] = tokens
    .map(({ text }) => (text === "," ? "\0" : text))
    .join("")
    .split("\0");
  return [right, left].filter((code) => PLAIN_VALUE.test(code));
}

function asResult(code: string, type: string): string | undefined {
  const [, wrapper, inner = ""] = /^(?:\w+::)*(Option|Result)<(.*?)(?:,[^<>]*(?:<.*>)?)?>$/.exec(type) ?? [];
  if (wrapper) {
    if (/^(None|Some\(|Ok\()/.test(code)) return code.startsWith("Ok") === (wrapper === "Result") ? code : undefined;
    const value = asResult(code, inner);
    return value && `${wrapper === "Option" ? "Some" : "Ok"}(${value})`;
  }
  const kind = kindOfLiteral(code);
  if (type === "String") return kind === "string" ? `${code}.to_string()` : /^("|String)/.test(code) ? code : undefined;
  if (/^f(32|64)$/.test(type)) return kind === "number" ? `${code} as ${type}` : undefined;
  if (/^[iu](\d+|size)$/.test(type)) return kind === "number" && !code.includes(".") ? code : undefined;
  if (type === "bool" || /str$/.test(type)) return kind === (type === "bool" ? "bool" : "string") ? code : undefined;
  if (type.startsWith("Vec<"))
    return /^(vec!)?\[/.test(code) ? `${code}.into_iter().map(Into::into).collect()` : undefined;
  return type.startsWith("(") && code.startsWith("(") ? code : undefined;
}

export const language: Language = {
  files: /\.rs$/,
  grammar: treeSitter("rust"),
  comment: "//",
  hasDefinitions: true,
  mutants: [
    typedConstants({
      typeOf: (fn) => field(fn, "return_type")?.text,
      expectedAt,
      asResult,
      early: (result) => `if true { return ${result}; }`,
    }),
    (site) => conditions(site, C_LOGIC),
    slips,
  ],
};
