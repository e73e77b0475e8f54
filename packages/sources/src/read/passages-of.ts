import { createHash } from "node:crypto";
import type { Passage } from "@coursewright/contracts";
import { cutSection } from "./cut-section.ts";
import { linkTo } from "./link-to.ts";
import type { Body, Heading, Outline } from "./outline.ts";
import { reframer } from "./reframer.ts";

interface Section {
  trail: Heading[];
  /** Where the heading starts, when the blocks follow it directly. */
  start: number | undefined;
  blocks: Body[];
}

/** No passage reaches across a heading, so its headings and its link hold for every word in it. */
export function passagesOf(source: string, outline: Outline): Passage[] {
  const nextId = idMaker(source);
  return sectionsOf(outline).flatMap(({ trail, start, blocks }) => {
    const headings = trail.map(({ title }) => title).filter((title) => title !== "");
    const anchor = trail.findLast((heading) => heading.anchor !== "")?.anchor;
    const reframe = reframer(outline.text, blocks);
    return cutSection(outline.text, blocks).flatMap((span, index) => {
      const slice = outline.text.slice(index === 0 ? (start ?? span.start) : span.start, span.end);
      const text = slice.replace(/^\n+/, "").trimEnd();
      if (text === "") return [];
      return { id: nextId(text), source, headings, link: linkTo(source, anchor, text), text: reframe(span, text) };
    });
  });
}

function sectionsOf({ blocks }: Outline): Section[] {
  let current: Section = { trail: [], start: undefined, blocks: [] };
  const sections = [current];
  for (const block of blocks) {
    if (block.kind === "heading") {
      const trail = [...current.trail.filter(({ depth }) => depth < block.depth), block];
      current = { trail, start: block.start, blocks: [] };
      sections.push(current);
    } else if (block.kind === "gap") {
      const trail = current.trail.filter(({ depth }) => depth < (block.closes ?? Number.POSITIVE_INFINITY));
      current = { trail, start: undefined, blocks: [] };
      sections.push(current);
    } else current.blocks.push(block);
  }
  return sections;
}

/** Ids ignore how lines are wrapped. A passage repeated on its page is told apart by its place among the repeats. */
function idMaker(source: string): (text: string) => string {
  const repeats = new Map<string, number>();
  const taken = new Set<string>();
  return (text) => {
    const words = text.normalize("NFC").trim().replace(/\s+/g, " ");
    for (let repeat = repeats.get(words) ?? 0; ; repeat++) {
      const id = `p${createHash("sha256").update(`${source}\n${repeat}\n${words}`).digest("hex").slice(0, 9)}`;
      if (taken.has(id)) continue;
      taken.add(id);
      repeats.set(words, repeat + 1);
      return id;
    }
  };
}
