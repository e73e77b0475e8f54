import { posix } from "node:path";
import type { Page } from "@coursewright/contracts";
import { FORMAT_NAMES, formatOf, MAX_PAGE_BYTES, MEGABYTE } from "../format.ts";
import { UnreadablePage } from "../unreadable-page.ts";
import { convert } from "./convert/convert.ts";
import { charsetOf, decodeText } from "./decode-text.ts";
import { type Outline, Refusal } from "./outline.ts";
import { passagesOf } from "./passages-of.ts";
import { unzipped } from "./unzipped.ts";

export interface RawPage {
  /** A URL, or a path within the docs. */
  source: string;
  bytes: Uint8Array;
  contentType?: string | undefined;
}

const MAX_PASSAGES = 10_000;

/** Splits a page into passages, or throws `UnreadablePage`. */
export async function readPage(raw: RawPage): Promise<Page> {
  const { source, bytes } = raw;
  try {
    if (bytes.length === 0) throw new Refusal("it is empty");
    if (bytes.length > MAX_PAGE_BYTES) throw new Refusal(`it is over the limit of ${MAX_PAGE_BYTES / MEGABYTE} MB`);
    const outline = await outlineOf(raw);
    const passages = passagesOf(source, outline);
    if (passages.length === 0) throw new Refusal("it has no text beyond headings and links");
    if (passages.length > MAX_PASSAGES) {
      throw new Refusal(`it is over the limit of ${MAX_PASSAGES.toLocaleString("en-US")} passages`);
    }
    return { source, title: outline.title || posix.parse(source).name, passages };
  } catch (error) {
    throw error instanceof Refusal ? new UnreadablePage(source, error.message) : error;
  }
}

async function outlineOf({ source, bytes: stored, contentType }: RawPage): Promise<Outline> {
  const bytes = unzipped(source, stored);
  const charset = charsetOf(contentType);
  const format = formatOf(source, contentType, bytes);
  const text = (): string => decodeText(bytes, charset);
  switch (format) {
    case "markdown":
      return (await import("./read-markdown.ts")).readMarkdown(text());
    case "mdx":
      return (await import("./read-mdx.ts")).readMdx(text());
    case "rst":
    case "text":
      return (await import("./read-text.ts")).readText(text(), format);
    case "html":
      return (await import("./html/read-html.ts")).readHtml(bytes, charset);
    case "pdf":
      return (await import("./read-pdf.ts")).readPdf(bytes);
    case "notebook":
      return (await import("./read-notebook.ts")).readNotebook(text());
    case "openapi":
      return (await import("./read-markdown.ts")).readMarkdown(await convert(format, text()));
    case "asciidoc":
    case "man":
    case "docx": {
      const html = await convert(format, format === "docx" ? new Uint8Array(bytes) : text());
      return (await import("./html/read-html.ts")).readHtml(Buffer.from(html), "utf-8");
    }
    case undefined:
      throw new Refusal(`it is not ${FORMAT_NAMES}`);
  }
}
