import type { Assignment, Claim, Passage } from "@coursewright/contracts";
import { linkCitations } from "../markdown/citations.ts";
import { inertLine, inertMarkdown } from "../markdown/inert.ts";
import { passageHref, passageLabel } from "./passage-label.ts";

const SOURCES = "../../../SOURCES.md";

/** Numbers a lesson's citations in the order in which they are met. */
export interface Citer {
  cited: Claim[];
  /** A model's text, with its citations as links. */
  prose(markdown: string): string;
  /** The numbered list of those so far. */
  sources(): string;
}

/** A model's text for a place that shows no citations. */
export function uncited(markdown: string): string {
  return linkCitations(inertMarkdown(markdown), () => "");
}

export function citerFor({ claims, passages }: Assignment): Citer {
  const cited: Claim[] = [];
  const passagesOf = (claim: Claim): Passage[] =>
    claim.passages.flatMap((id) => passages.filter((passage) => passage.id === id));
  const links = (claim: Claim): string =>
    passagesOf(claim)
      .map((passage) => `[${passageLabel(passage)}](${passageHref(passage, SOURCES, claim.text)})`)
      .join("; ");
  return {
    cited,
    prose: (markdown) =>
      linkCitations(inertMarkdown(markdown), (id) => {
        const claim = claims.find((each) => each.id === id);
        const [passage] = claim ? passagesOf(claim) : [];
        if (!claim || !passage) return "";
        if (!cited.includes(claim)) cited.push(claim);
        return ` [[${cited.indexOf(claim) + 1}]](${passageHref(passage, SOURCES, claim.text)})`;
      }),
    sources: () => cited.map((claim, index) => `${index + 1}. ${inertLine(claim.text)} (${links(claim)})`).join("\n"),
  };
}
