import { type Outline, Refusal } from "../outline.ts";
import { squeeze, textOf } from "./dom.ts";
import { findContent } from "./find-content.ts";
import { OutlineWriter } from "./outline-writer.ts";
import { parseHtml } from "./parse-html.ts";
import { placeStreamed } from "./place-streamed.ts";
import { spellOut } from "./spell-out.ts";
import { writeBlocks } from "./write-blocks.ts";

/** Enough for "Loading…" or a plea to turn JavaScript on, and too little for a sentence or two of docs. */
const PLACEHOLDER_LENGTH = 100;

export async function readHtml(bytes: Uint8Array, charset: string | undefined): Promise<Outline> {
  const html = parseHtml(bytes, charset);
  const hasScripts = html.notable.some(({ name }) => name === "script");
  const titleTag = html.notable.find(({ name }) => name === "title");
  const tabTitle = titleTag && squeeze(textOf(titleTag)).slice(0, 300);
  placeStreamed(html);
  await spellOut(html.document);
  const content = findContent(html);
  const out = new OutlineWriter();
  writeBlocks(content.children, out);
  out.endParagraph();

  const { text, blocks } = out;
  const firstHeading = blocks.find((block) => block.kind === "heading");
  const isPlaceholder = text.length < PLACEHOLDER_LENGTH && (!firstHeading || /loading|javascript/i.test(text));
  if (hasScripts && isPlaceholder) throw new Refusal("it is empty without JavaScript");
  return { title: firstHeading?.title ?? tabTitle, text, blocks };
}
