import type { Body, Span } from "./outline.ts";

const OPENING_FENCE = /^([ \t>]*)(`{3,}|~{3,}).{0,200}/;
const TABLE_HEAD = /^.{0,500}\|.{0,500}\n[ \t|:]*-[ \t|:-]{2,1000}(?=\n)/;

/** Where a passage starts or ends inside code or a table, gives it the fence or the header that the cut took away. */
export function reframer(text: string, blocks: Body[]): (span: Span, piece: string) => string {
  const leavesOf = (block: Body): Body[] => block.parts?.flatMap(leavesOf) ?? [block];
  const leaves = blocks.flatMap(leavesOf);
  let next = 0;
  /** The opening of the block that a cut goes through. Cuts come in order. */
  const cutAt = (at: number): string => {
    while ((leaves[next]?.end ?? Infinity) <= at) next++;
    const { start = at } = leaves[next] ?? {};
    return start < at ? text.slice(start, Math.min(at, start + 2100)) : "";
  };
  return ({ start, end }, piece) => {
    const before = cutAt(start);
    const opening = (OPENING_FENCE.exec(before) ?? TABLE_HEAD.exec(before))?.[0];
    const closing = OPENING_FENCE.exec(cutAt(end))?.slice(1).join("");
    return [opening, piece, closing].filter(Boolean).join("\n");
  };
}
