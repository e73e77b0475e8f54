// Grammars name their functions, calls and literals so alike that one set of rules serves them all.
import { type Site, testsMention } from "./mutant.ts";
import { ancestors, descendants, field, parts, type Syntax } from "./syntax.ts";

const FUNCTION =
  /^((generator_)?function(_declaration|_expression|_definition|_item)?|arrow_function|func_literal|(method|constructor)_(definition|declaration)|lambda|(lambda|closure)_expression)$/;
const ATOM = /^(number|integer|float|true|false|null|none|undefined)$/;
const COLLECTION = /^(array|list|tuple|set|object|dictionary|parenthesized_expression|unary_(expression|operator))$/;

export function isPython({ gap }: Pick<Site, "gap">): boolean {
  return gap.path.endsWith(".py");
}

export function isFunction(node: Syntax): boolean {
  return node.named && FUNCTION.test(node.type);
}

export function isCall(node: Syntax): boolean {
  return node.type === "call_expression" || node.type === "call";
}

export function enclosingFunction(node: Syntax): Syntax | undefined {
  return ancestors(node).find(isFunction);
}

/** The nodes of a function, without those of the functions in it. */
export function ownNodes(fn: Syntax): Syntax[] {
  return descendants(fn, (node) => !isFunction(node)).slice(1);
}

export function nameOf(fn: Syntax): string {
  const holder = /^(variable_declarator|assignment|pair|(public_)?field_definition)$/.test(fn.parent?.type ?? "");
  return (field(fn, "name") ?? (holder ? parts(fn.parent)[0] : undefined))?.text ?? "";
}

export function isLiteral(node: Syntax | undefined): boolean {
  if (!node) return false;
  if (ATOM.test(node.type)) return true;
  if (/^(string|template_string|concatenated_string)$/.test(node.type)) {
    return !descendants(node).some(({ type }) => type === "template_substitution" || type === "interpolation");
  }
  if (node.type === "pair") return isLiteral(field(node, "value"));
  return COLLECTION.test(node.type) && parts(node).every(isLiteral);
}

export function isDocstring(statement: Syntax): boolean {
  return statement.type === "expression_statement" && parts(statement)[0]?.type === "string";
}

/** The statements of a function's body. For a body that is one expression, that expression. */
export function statementsOf(fn: Syntax): Syntax[] {
  const body = field(fn, "body");
  if (!body) return [];
  if (!/^((statement_)?block|constructor_body)$/.test(body.type)) return [body];
  return parts(body)
    .flatMap((part) => (part.type === "statement_list" ? parts(part) : part))
    .filter((part) => !isDocstring(part));
}

/** As in `app.get("/path", handler)`. */
export function isHandler(fn: Syntax): boolean {
  const given = fn.parent?.type === "arguments" ? parts(fn.parent) : [];
  return given.at(-1) === fn && /^["'`]\//.test(given[0]?.text ?? "");
}

/** True for a function that the learner is told to write, and false for a helper of the solution's own. */
export function isAskedFor(fn: Syntax, site: Site): boolean {
  if (isHandler(fn)) return site.gap.required;
  const name = nameOf(fn);
  const isOuter = !enclosingFunction(fn) && name !== "";
  const holdsGap = fn.start < site.gap.start || site.gap.name.split(".").at(-1) === name;
  return (site.gap.required && holdsGap && name !== "") || (isOuter && testsMention(site, name));
}
