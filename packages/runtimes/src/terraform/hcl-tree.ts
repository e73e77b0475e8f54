import { ancestors, descendants, parts, type Syntax } from "../syntax/syntax.ts";

/** A block's type and labels, as in `["resource", "aws_vpc", "main"]`. */
export function headOf(block: Syntax | undefined): string[] {
  return parts(block)
    .filter(({ type }) => type === "identifier" || type === "string_lit")
    .map(({ text }) => text.replaceAll('"', ""));
}

/** The block that a node stands directly in. */
export function blockAround(node: Syntax): Syntax | undefined {
  return ancestors(node).find(({ type }) => type === "block");
}

export interface Attribute {
  node: Syntax;
  name: string;
  value: Syntax;
  /** The head of its block. */
  head: string[];
}

export function attributesAmong(nodes: Syntax[]): Attribute[] {
  return nodes.flatMap((node) => {
    const [name, value] = node.type === "attribute" ? parts(node) : [];
    return name && value ? [{ node, name: name.text, value, head: headOf(blockAround(node)) }] : [];
  });
}

function refersToNothing(nodes: Syntax[]): boolean {
  return nodes
    .flatMap((node) => descendants(node))
    .every((node) => node.type !== "variable_expr" || node.parent?.field === "key");
}

/** How a test would name this attribute. */
export function addressOf({ name, head: [kind, ...labels] }: Attribute): string {
  if (kind === "output") return `output.${labels[0]}`;
  if (kind === "locals") return `local.${name}`;
  return kind === "resource" ? `${labels.join(".")}.${name}` : `.${name}`;
}

/** The first value that the tests compare an address with, as code. A variable stands for the value that they give it. */
export function expectedAt(address: string, tests: Syntax[]): string | undefined {
  const nodes = tests.flatMap((test) => descendants(test));
  const variables = attributesAmong(nodes).filter(({ head }) => head[0] === "variables");
  for (const { children } of nodes.filter(({ type }) => type === "binary_operation")) {
    const at = children.findIndex(({ type }) => type === "==");
    const sides = [children.slice(0, at), children.slice(at + 1)];
    const texts = sides.map((side) => side.map(({ text }) => text).join(""));
    const other = 1 - texts.findIndex((text) => text.endsWith(address));
    if (at < 0 || other > 1) continue;
    if (refersToNothing(sides[other] ?? [])) return texts[other];
    const given = variables.find(({ name }) => `var.${name}` === texts[other]);
    if (given) return given.value.text;
  }
  return undefined;
}
