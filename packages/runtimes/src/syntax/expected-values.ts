import { isCall, isFunction, isLiteral } from "./functions.ts";
import { mentions } from "./mutant.ts";
import { ancestors, descendants, field, parts, type Syntax } from "./syntax.ts";

const ASSERTION = /assert|expect|equal/i;
const MAX_CHARS = 600;

function isAssertion(node: Syntax): boolean {
  return node.type === "assert_statement" || (isCall(node) && ASSERTION.test(field(node, "function")?.text ?? ""));
}

/** What a literal stands for if a test expects it: not an input, and not an assertion's message. */
function isExpected(literal: Syntax): boolean {
  const { parent } = literal;
  if (!parent) return false;
  if (/^(comparison_operator|binary_expression)$/.test(parent.type)) return ancestors(literal).some(isAssertion);
  if (/^(arguments|argument_list)$/.test(parent.type)) {
    return parent.parent !== null && isAssertion(parent.parent) && parts(parent).indexOf(literal) < 2;
  }
  const isValue = literal.field === "value" || literal.field === "right";
  return isValue && /expect|want|result|output/i.test(parts(parent)[0]?.text ?? "");
}

/** The last of each row in a table of cases, which is where the expected value usually stands. */
function endsARow(literal: Syntax): boolean {
  const isList = (node: Syntax | null | undefined): boolean => /^(array|list|tuple)$/.test(node?.type ?? "");
  const row = literal.parent;
  return isList(row) && isList(row?.parent) && parts(row).at(-1) === literal;
}

/** 0 if the clue is in the same statement, 1 if in the same test, and 2 otherwise. */
function distance(literal: Syntax, isClue: (text: string) => boolean): number {
  const around = ancestors(literal);
  if (isClue(around.find(({ type }) => /statement$|declaration$/.test(type))?.text ?? "")) return 0;
  return isClue(around.find(isFunction)?.text ?? "") ? 1 : 2;
}

export interface ExpectedValue {
  code: string;
  distance: number;
}

/** The values that the tests expect, as code. Those that stand nearest to `name` come first. */
export function expectedValues(tests: Syntax[], name: string): ExpectedValue[] {
  const isClue = (text: string): boolean => (name.startsWith("/") ? text.includes(name) : mentions(text, name));
  // What a route's handler returns is the body of the reply.
  const isResult = (node: Syntax): boolean =>
    !name.startsWith("/") || !/status|header/i.test(node.parent?.text.replace(node.text, "") ?? "");
  const found = tests
    .flatMap((test) => descendants(test))
    .filter((node) => node.text.length <= MAX_CHARS && isLiteral(node) && (isExpected(node) || endsARow(node)))
    .filter(isResult)
    .map((node) => ({ code: node.text, distance: isExpected(node) ? distance(node, isClue) : 2 }))
    .sort((a, b) => a.distance - b.distance);
  return found.filter(({ code }, index) => found.findIndex((other) => other.code === code) === index);
}
