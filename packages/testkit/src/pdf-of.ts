import { deflateSync } from "node:zlib";

/** A PDF with one page for each deflated content stream. Readers rebuild the cross-reference table that it lacks. */
export function pdfOf(streams: Buffer[]): Buffer {
  const font =
    "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>/C<</Type/Font/Subtype/Type1/BaseFont/Courier>>>>>>";
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    `<</Type/Pages/Count ${streams.length}/Kids[${streams.map((_, page) => `${3 + page * 2} 0 R`).join(" ")}]>>`,
    ...streams.flatMap((stream, page) => [
      `<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]${font}/Contents ${4 + page * 2} 0 R>>`,
      `<</Filter/FlateDecode/Length ${stream.length}>>\nstream\n${stream.toString("latin1")}\nendstream`,
    ]),
  ];
  const body = objects.map((object, index) => `${index + 1} 0 obj\n${object}\nendobj\n`).join("");
  return Buffer.from(`%PDF-1.4\n${body}trailer\n<</Root 1 0 R>>\n%%EOF`, "latin1");
}

export const saying = (words: string): Buffer => deflateSync(`BT /F 12 Tf 50 700 Td (${words}) Tj ET`);
