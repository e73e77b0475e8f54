import mammoth from "mammoth";
import { Refusal } from "../outline.ts";

const STYLES = [
  "p[style-name='Title'] => h1:fresh",
  ...["Code", "Source Code", "Code Block", "HTML Preformatted"].map(
    (name) => `p[style-name='${name}'] => pre:separator('\\n')`,
  ),
  ...["Verbatim Char", "HTML Code", "Code Char"].map((name) => `r[style-name='${name}'] => code`),
];

export async function htmlOfDocx(bytes: Uint8Array): Promise<string> {
  const options = { styleMap: STYLES, convertImage: mammoth.images.imgElement(async () => ({ src: "" })) };
  const { value } = await mammoth.convertToHtml({ buffer: Buffer.from(bytes) }, options).catch(() => {
    throw new Refusal("it is not a valid Word file, or it has a password");
  });
  return `<main>${value}</main>`;
}
