import { type ChildNode, type Element, isComment, isTag, type ParentNode } from "domhandler";
import { setChildren, textOf } from "./dom.ts";
import type { ParsedHtml } from "./parse-html.ts";

/** `$RC("B:0","S:0")` fills a boundary and `$RS("S:1","P:1")` a place within one. Ids may have a prefix. */
const MOVE = /\$R[CSR]\("([^"]{1,100})","([^"]{1,100})"/g;
const MAX_MOVES = 1000;

/** React streams late content in hidden blocks at the page's end, with scripts that move each into place. */
export function placeStreamed({ document, notable }: ParsedHtml): void {
  const moves = notable.flatMap((element) => (element.name === "script" ? [...textOf(element).matchAll(MOVE)] : []));
  if (moves.length === 0) return;
  const byId = elementsById(document, new Map());
  for (const [, first = "", second = ""] of moves.slice(0, MAX_MOVES)) {
    const pair = [byId.get(first), byId.get(second)];
    const [place, block] = pair[0]?.name === "template" ? pair : pair.reverse();
    if (place?.name !== "template" || !place.parent || !block || isWithin(place, block)) continue;
    const siblings = place.parent.children;
    const start = siblings.indexOf(place);
    const end = /B:/.test(place.attribs.id ?? "") ? endOfFallback(siblings, start) : start + 1;
    setChildren(place.parent, [...siblings.slice(0, start), ...block.children, ...siblings.slice(end)]);
    block.children = [];
    place.parent = null;
  }
}

function elementsById({ children }: ParentNode, found: Map<string, Element>): Map<string, Element> {
  for (const child of children.filter(isTag)) {
    if (child.attribs.id) found.set(child.attribs.id, child);
    elementsById(child, found);
  }
  return found;
}

function isWithin(node: ChildNode, ancestor: Element): boolean {
  return node === ancestor || (node.parent !== null && isTag(node.parent) && isWithin(node.parent, ancestor));
}

/** What shows while the content loads runs up to the comment that closes the boundary. */
function endOfFallback(siblings: ChildNode[], start: number): number {
  let depth = 1;
  const end = siblings.findIndex((node, index) => {
    if (index > start && isComment(node)) depth += node.data === "/$" ? -1 : node.data.startsWith("$") ? 1 : 0;
    return depth === 0;
  });
  return end < 0 ? start + 1 : end;
}
