import {
  descendants,
  field,
  isDocstring,
  isFunction,
  parts,
  type Syntax,
  statementsOf,
} from "@coursewright/runtimes/syntax";

/** Something with a name, at the top of a file or in a class there. */
export interface Definition {
  name: string;
  /** With its `export` or its decorators. */
  whole: Syntax;
  node: Syntax;
}

const WRAPPER = /^(export_statement|decorated_definition)$/;
const VARIABLES = /^((lexical|variable)_declaration|expression_statement)$/;

function isClass({ type }: Syntax): boolean {
  return /^((abstract_)?class(_declaration|_definition)?|record_declaration|(impl|mod)_item)$/.test(type);
}

function definitionAt(whole: Syntax, prefix: string): Definition[] {
  const inner = WRAPPER.test(whole.type) ? parts(whole).at(-1) : whole;
  const [assigned, ...others] = inner && VARIABLES.test(inner.type) ? parts(inner) : [];
  const isVariable = others.length === 0 && /^(variable_declarator|assignment)$/.test(assigned?.type ?? "");
  const name = isVariable
    ? parts(assigned)[0]
    : (field(inner, "name") ?? (inner && isClass(inner) ? field(inner, "type") : undefined));
  const node = isVariable ? (field(assigned, "value") ?? field(assigned, "right")) : inner;
  if (!name || !node || /import/.test(whole.type)) return [];
  const isSetter = node.children[0]?.type === "set" || /^@\w+\.setter/.test(whole.text);
  return [{ name: `${prefix}${name.text}${isSetter ? "=" : ""}`, whole, node }];
}

/** Each class comes before its members, which are named `Class.member`. */
export function definitionsIn(scope: Syntax | undefined, prefix = ""): Definition[] {
  return parts(scope)
    .flatMap((statement) => definitionAt(statement, prefix))
    .flatMap((definition) => [
      definition,
      ...(isClass(definition.node) ? definitionsIn(field(definition.node, "body"), `${definition.name}.`) : []),
    ]);
}

/** True if the starter gives little more than a name: the learner writes all of it. */
export function isStub({ node }: Definition): boolean {
  if (isClass(node)) return definitionsIn(field(node, "body")).length === 0;
  if (!isFunction(node)) return /^(type_alias|interface)_declaration$/.test(node.type) || !node.text.includes("\n");
  const [only, ...others] = statementsOf(node);
  return (
    others.length === 0 && (!only || only.text.split("\n").length <= 3) && (node.text.match(/TODO/g) ?? []).length < 2
  );
}

export function isNote(node: Syntax): boolean {
  return node.type === "comment" || isDocstring(node);
}

/** The tokens that run: no comments, docstrings or optional punctuation, and one kind of quote. */
export function codeTokens(node: Syntax): Syntax[] {
  return descendants(node, (each) => !isNote(each)).filter(
    (each) => each.children.length === 0 && !isNote(each) && !/^([;,"']|\s*)$/.test(each.text),
  );
}
