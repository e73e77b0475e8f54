import { convert, NullLogger } from "@asciidoctor/core";

/** In secure mode Asciidoctor opens no file and no address, whatever the document asks. */
export async function htmlOfAsciidoc(text: string): Promise<string> {
  const attributes = { showtitle: "", "toc!": "", experimental: "" };
  return `<main>${await convert(text, { safe: "secure", attributes, logger: new NullLogger() })}</main>`;
}
