import { type Passage, sentenceBehind } from "@coursewright/contracts";
import type { VNode } from "preact";
import { InlineCode } from "../ui/inline-code.tsx";
import { Markdown } from "./markdown.tsx";
import { WebLink } from "./web-link.tsx";

/** The sentence that a `fact` rests on is marked. */
export function PassageCard({ passage, fact = "" }: { passage: Passage; fact?: string }): VNode {
  const { source, headings, link, text } = passage;
  const sentence = sentenceBehind(fact, passage) ?? "";
  const start = text.indexOf(sentence);
  return (
    <figure class="passage">
      <figcaption>
        <WebLink url={link}>
          <InlineCode text={[source, ...headings.slice(-1)].join(" › ")} />
        </WebLink>
      </figcaption>
      <Markdown quoted text={text} marked={sentence ? [start, start + sentence.length] : undefined} />
    </figure>
  );
}
