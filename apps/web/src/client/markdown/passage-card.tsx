import type { Passage } from "@coursewright/contracts";
import type { VNode } from "preact";
import { InlineCode } from "../ui/inline-code.tsx";
import { Markdown } from "./markdown.tsx";
import { WebLink } from "./web-link.tsx";

export function PassageCard({ passage: { source, headings, link, text } }: { passage: Passage }): VNode {
  return (
    <figure class="passage">
      <figcaption>
        <WebLink url={link}>
          <InlineCode text={[source, ...headings.slice(-1)].join(" › ")} />
        </WebLink>
      </figcaption>
      <Markdown quoted text={text} />
    </figure>
  );
}
