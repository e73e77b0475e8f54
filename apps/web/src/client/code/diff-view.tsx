import { plainText } from "@coursewright/contracts";
import { diffLines } from "diff";
import type { VNode } from "preact";

export function DiffView({ yours, other }: { yours: string; other: string }): VNode {
  return (
    <pre class="diff">
      {diffLines(plainText(yours), plainText(other)).map(({ value, added, removed }) => {
        const lines = value.replace(/\n$/, "").replace(/^/gm, added ? "+ " : removed ? "- " : "  ");
        return added ? <ins>{lines}</ins> : removed ? <del>{lines}</del> : <span>{lines}</span>;
      })}
    </pre>
  );
}
