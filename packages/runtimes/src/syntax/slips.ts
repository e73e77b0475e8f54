import { loopPenalty } from "./conditions.ts";
import { isCall, isFunction, isHandler, isLiteral, isPython } from "./functions.ts";
import { excerpt, type Mutant, replacing, type Site } from "./mutant.ts";
import { ancestors, field, parts, type Syntax } from "./syntax.ts";

const OPERATION =
  /^(binary_(expression|operator)|(comparison|boolean)_operator|augmented_assignment(_expression)?|(compound_)?assignment_(statement|expr|expression))$/;
const BOUNDARIES = new Map(Object.entries({ "<": "<=", "<=": "<", ">": ">=", ">=": ">" }));
const OPPOSITES = new Map(
  Object.entries({
    ...{ "+": "-", "-": "+", "*": "+", "/": "*", "//": "*", "%": "*", "+=": "-=", "-=": "+=", "*=": "+=" },
    ...{ "&&": "||", "||": "&&", and: "or", or: "and", "===": "!==", "!==": "===", "==": "!=", "!=": "==" },
  }),
);
const LOGGING = /^(print|console\.|fmt\.Print|.*\blog(ger|ging)?\.|super\b)/;

function operatorSlips(node: Syntax, site: Site): Mutant[] {
  const operator = OPERATION.test(node.type) ? node.children.find((child) => !child.named) : undefined;
  const other = operator && (BOUNDARIES.get(operator.text) ?? OPPOSITES.get(operator.text));
  if (!operator || !other) return [];
  const text = site.source.slice(node.start, operator.start) + other + site.source.slice(operator.end, node.end);
  const kind = BOUNDARIES.has(operator.text) ? "moved-boundary" : "swapped-operator";
  return [replacing(site, node, text, { kind, rank: 3.5 + loopPenalty(node) })];
}

function droppedCall(node: Syntax, site: Site): Mutant[] {
  const [expression] = node.type === "expression_statement" ? parts(node) : [];
  const call = expression && /^await/.test(expression.type) ? parts(expression)[0] : expression;
  if (!call || !isCall(call) || LOGGING.test(field(call, "function")?.text ?? "")) return [];
  if (parts(field(call, "arguments")).some(isHandler)) return [];
  const traits = { kind: "dropped-call", rank: 3 + loopPenalty(node), change: `${excerpt(node.text)} left out` };
  return [replacing(site, node, isPython(site) ? "pass" : ";", traits)];
}

/** The compiler notices a missing `await` only where the result is used. */
function droppedAwait(node: Syntax, site: Site): Mutant[] {
  if (node.type !== "await_expression" || node.parent?.type !== "expression_statement") return [];
  return [replacing(site, node, node.text.replace(/^await\s*/, "void "), { kind: "dropped-await", rank: 2.5 })];
}

/** An option or a field that is left out. Rows of a lookup table are let be: tests seldom visit them all. */
function droppedField(node: Syntax, site: Site): Mutant[] {
  const siblings = node.parent?.children ?? [];
  if (!/^(pair|jsx_attribute)$/.test(node.type) || node.parent?.type === "dictionary_comprehension") return [];
  if (/^(key|className)=/.test(node.text)) return [];
  if (parts(node.parent).length > 5 || !(site.gap.required || ancestors(node).some(isFunction))) return [];
  const next = siblings[siblings.indexOf(node) + 1];
  const span = { start: node.start, end: next?.type === "," ? next.end : node.end };
  const depth = ancestors(node).filter(({ type }) => type === "pair").length;
  return [replacing(site, span, "", { kind: "dropped-field", rank: 3.5 + depth + (isLiteral(node) ? 0.5 : 0) })];
}

function otherNumber(node: Syntax, site: Site): Mutant[] {
  if (
    !/^(number|integer|(decimal_)?int(eger)?_literal)$/.test(node.type) ||
    !node.named ||
    !/^\d{1,9}$/.test(node.text) ||
    !node.parent
  )
    return [];
  if (/^(pair|array|list|tuple|literal_type)$/.test(node.parent.type)) return [];
  const traits = { kind: "other-number", rank: 5 + loopPenalty(node) };
  return [replacing(site, node, String(Number(node.text) + 1), traits)];
}

/** Small mistakes. One that survives may well be harmless, so none is gross. */
export function slips(site: Site): Mutant[] {
  return site.nodes.flatMap((node) =>
    [operatorSlips, droppedCall, droppedAwait, droppedField, otherNumber].flatMap((slip) => slip(node, site)),
  );
}
