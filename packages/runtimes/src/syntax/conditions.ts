import { enclosingFunction, isAskedFor, isLiteral, ownNodes, statementsOf } from "./functions.ts";
import { excerpt, type Mutant, mentions, replacing, type Site } from "./mutant.ts";
import { ancestors, descendants, field, parts, type Syntax } from "./syntax.ts";

const CHOICE = /^(if_statement|if_expression|elif_clause|ternary_expression)$/;
const LOOP = /^(while|do|loop)_(statement|expression)$/;
const THROWS = /^(throw|raise)_statement$/;
const SAYS_THROW = /\b(throw|raise)s?\b/i;
const TESTS_THROWING = /throw|raises|rejects|catch|except/i;
const MEANS_NOTHING = /^[01]?(\.0)?$|invalid|error|unknown|must|cannot|\\/i;

interface Choice {
  node: Syntax;
  condition: Syntax;
  branch: Syntax | undefined;
}

function choiceAt(node: Syntax): Choice[] {
  const [first, second] = parts(node);
  if (node.type === "conditional_expression" && second) return [{ node, condition: second, branch: first }];
  if (node.type === "if_clause" && first) return [{ node, condition: first, branch: undefined }];
  const condition = CHOICE.test(node.type) && field(node, "condition");
  if (!condition || condition.type.startsWith("let_") || condition.text.includes("__name__")) return [];
  const inner = condition.type === "parenthesized_expression" ? parts(condition)[0] : condition;
  return [{ node, condition: inner ?? condition, branch: field(node, "consequence") }];
}

/** Every call reaches this choice, and it picks the result. So no test can be indifferent to it with good reason. */
function decidesResult({ node, branch }: Choice, site: Site): boolean {
  const fn = enclosingFunction(node);
  if (!fn || !isAskedFor(fn, site)) return false;
  const isResult = node.parent?.type === "return_statement" || node.field === "body";
  const statement = node.parent?.type === "return_statement" ? node.parent : node;
  const leaves = branch && descendants(branch).some(({ type }) => type === "return_statement" || THROWS.test(type));
  const mayReturnEarlier = ownNodes(fn).some(({ type, end }) => type === "return_statement" && end <= node.start);
  return statementsOf(fn).includes(statement) && !mayReturnEarlier && (isResult || leaves === true);
}

/** The branch returns a value of its own that stands nowhere in the tests. Values that mean "nothing" do not count. */
function givesUntestedResult({ node, branch }: Choice, site: Site): boolean {
  const fn = enclosingFunction(node);
  const [statement] = branch?.type === "return_statement" ? [branch] : parts(branch);
  const [result] = statement?.type === "return_statement" ? parts(statement) : [];
  if (!fn || !result || !isLiteral(result) || !/^(string|number|integer|float)$/.test(result.type)) return false;
  const value = result.text.replace(/^["']|["']$/g, "");
  const isThere = (text: string): boolean =>
    result.type === "string" ? text.includes(value) : mentions(text, value.replace(/\..*/, ""));
  return isAskedFor(fn, site) && !MEANS_NOTHING.test(value) && !site.tests.some(({ text }) => isThere(text));
}

/** A change in an open-ended loop often runs until the time limit, which costs as much as many other mutants. */
export function loopPenalty(node: Syntax): number {
  return ancestors(node).some(({ type }) => LOOP.test(type)) ? 20 : 0;
}

/** How a language writes a condition turned round, and one that is never or always true. */
export type Logic = Record<"not" | "never" | "always", (condition: string) => string>;

/** The condition stays, so that what it declares or uses still compiles. */
export const C_LOGIC: Logic = {
  not: (condition) => `!(${condition})`,
  never: (condition) => `(${condition}) && false`,
  always: (condition) => `(${condition}) || true`,
};

/** Each condition flipped, and each branch never taken. */
export function conditions(site: Site, logic: Logic): Mutant[] {
  return site.nodes.flatMap(choiceAt).flatMap((choice) => {
    const { node, condition, branch } = choice;
    const gross = decidesResult(choice, site);
    const late = loopPenalty(node);
    const isGuard = branch !== undefined && descendants(branch).some(({ type }) => THROWS.test(type));
    const isPromised =
      isGuard && SAYS_THROW.test(site.gap.instruction) && !site.tests.some(({ text }) => TESTS_THROWING.test(text));
    const mustBeTaken = isPromised || givesUntestedResult(choice, site);
    const [never, always] = [logic.never(condition.text), logic.always(condition.text)];
    const shown = excerpt(condition.text);
    return [
      replacing(site, condition, logic.not(condition.text), {
        kind: "flipped-condition",
        rank: (gross ? 1 : 3) + late,
        gross,
      }),
      replacing(site, condition, never, {
        kind: isGuard ? "dropped-guard" : "dropped-branch",
        rank: (mustBeTaken ? 1 : 2) + late,
        gross: mustBeTaken,
        change: `${shown} is never true`,
      }),
      ...(isGuard
        ? []
        : [
            replacing(site, condition, always, {
              kind: "forced-branch",
              rank: 4 + late,
              change: `${shown} is always true`,
            }),
          ]),
    ];
  });
}
