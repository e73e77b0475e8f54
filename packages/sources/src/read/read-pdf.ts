import { convert } from "./convert/convert.ts";
import { type Block, type Outline, Refusal } from "./outline.ts";

/** Each page of the PDF is a section, linked as `#page=N`. */
export async function readPdf(bytes: Uint8Array): Promise<Outline> {
  const { title, pages } = await convert("pdf", new Uint8Array(bytes));
  const blocks: Block[] = [];
  let text = "";
  pages.forEach((pieces, index) => {
    const page = { title: `Page ${index + 1}`, anchor: `page=${index + 1}` };
    blocks.push({ kind: "heading", start: text.length, end: text.length, depth: 1, ...page });
    for (const piece of pieces) {
      const start = text.length;
      text += `${piece.text}\n\n`;
      blocks.push({ kind: piece.kind, start, end: text.length });
    }
  });
  if (text === "") throw new Refusal("it has no text layer, so it needs OCR first");
  return { title, text, blocks };
}
