import {
  type AnyNode,
  type ChildNode,
  type Element,
  hasChildren,
  isTag,
  isText,
  type ParentNode,
  Text,
} from "domhandler";

export const HEADING_TAG = /^h[1-6]$/;
export const BLOCK_TAGS = new Set(
  `address article aside blockquote body caption center dd details div dl dt fieldset figcaption figure footer form h1 h2
  h3 h4 h5 h6 header hgroup hr html li main ol p pre section summary table tbody td tfoot th thead tr ul`.split(/\s+/),
);

/** The outermost elements below `node` that pass the test, in document order. */
export function findAll(node: AnyNode, test: (element: Element) => boolean, found: Element[] = []): Element[] {
  for (const child of hasChildren(node) ? node.children : []) {
    if (!isTag(child)) continue;
    if (test(child)) found.push(child);
    else findAll(child, test, found);
  }
  return found;
}

export function contains(node: Element, test: (element: Element) => boolean): boolean {
  return node.children.some((child) => isTag(child) && (test(child) || contains(child, test)));
}

export function textOf(node: AnyNode): string {
  if (isText(node)) return node.data;
  let text = "";
  if (hasChildren(node)) for (const child of node.children) text += textOf(child);
  return text;
}

export function squeeze(text: string): string {
  return text
    .replace(/[\u200b\u00ad]/g, "")
    .replace(/\s+/g, " ")
    .trim();
}

export function classOf(element: Element): string {
  return element.attribs.class ?? "";
}

export function setChildren(parent: ParentNode, children: ChildNode[]): void {
  parent.children = children;
  for (const [index, child] of children.entries()) {
    Object.assign(child, { parent, prev: children[index - 1] ?? null, next: children[index + 1] ?? null });
  }
}

/** Makes an element a plain one of another name, which holds only this text. */
export function rewrite(element: Element, name: string, text: string): void {
  Object.assign(element, { name, attribs: {} });
  setChildren(element, [new Text(text)]);
}
