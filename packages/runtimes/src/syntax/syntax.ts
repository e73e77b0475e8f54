/** A node of a syntax tree. It is a plain copy, so that nothing has to be freed in the parser's memory. */
export interface Syntax {
  type: string;
  /** Its role in its parent, such as `body` or `condition`. */
  field: string | null;
  named: boolean;
  start: number;
  end: number;
  text: string;
  parent: Syntax | null;
  children: Syntax[];
}

/** The node and all below it, in the order of the text. It does not go below a node that `enter` turns down. */
export function descendants(node: Syntax, enter: (node: Syntax) => boolean = () => true): Syntax[] {
  return [node, ...node.children.flatMap((child) => (enter(child) ? descendants(child, enter) : [child]))];
}

/** The nearest first. */
export function ancestors(node: Syntax): Syntax[] {
  return node.parent ? [node.parent, ...ancestors(node.parent)] : [];
}

export function field(node: Syntax | null | undefined, name: string): Syntax | undefined {
  return node?.children.find((child) => child.field === name);
}

/** The children that mean something: no punctuation and no comments. */
export function parts(node: Syntax | null | undefined): Syntax[] {
  return node?.children.filter((child) => child.named && child.type !== "comment") ?? [];
}

export function countErrors(root: Syntax | undefined): number {
  return root ? descendants(root).filter((node) => node.type === "ERROR").length : 0;
}
