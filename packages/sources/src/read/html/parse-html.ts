import { isUtf8 } from "node:buffer";
import { type Document, DomHandler, type Element } from "domhandler";
import sniffEncoding from "html-encoding-sniffer";
import { Parser } from "htmlparser2";
import { decodeText } from "../decode-text.ts";
import { Refusal } from "../outline.ts";

export const MAX_DEPTH = 256;
const MAX_ELEMENTS = 300_000;

const NOTABLE_TAGS = new Set(["a", "link", "meta", "base", "title", "script", "main", "article", "div"]);

export interface ParsedHtml {
  document: Document;
  /** Links, metadata and possible landmarks, in document order, so that finding them takes no further walk. */
  notable: Element[];
}

/** Refuses while parsing, before a hostile page has cost much and before any recursion over it. */
class BoundedHandler extends DomHandler {
  readonly notable: Element[] = [];
  #elements = 0;

  override onopentag(name: string, attribs: Record<string, string>): void {
    if (this.tagStack.length > MAX_DEPTH)
      throw new Refusal(`it is nested deeper than the limit of ${MAX_DEPTH} levels`);
    if (++this.#elements > MAX_ELEMENTS) {
      throw new Refusal(`it is over the limit of ${MAX_ELEMENTS.toLocaleString("en-US")} elements`);
    }
    super.onopentag(name, attribs);
    if (NOTABLE_TAGS.has(name) || attribs.role) this.notable.push(this.tagStack.at(-1) as Element);
  }
}

export function parseHtml(bytes: Uint8Array, charset: string | undefined): ParsedHtml {
  // An editor that saves a page in another encoding leaves its `<meta charset>` behind, so the bytes are asked first.
  const declared = isUtf8(bytes) ? "UTF-8" : sniffEncoding(bytes);
  const handler = new BoundedHandler();
  new Parser(handler).end(decodeText(bytes, charset ?? (declared === "UTF-8" ? undefined : declared)));
  return { document: handler.root, notable: handler.notable };
}
