import { formatOf } from "../format.ts";
import { charsetOf, decodeText } from "../read/decode-text.ts";
import { Refusal } from "../read/outline.ts";
import type { RawPage } from "../read/read-page.ts";

export interface Link {
  url: URL;
  /** The words that lead to it, which hint at what it is about. */
  label: string;
}

export interface PageLinks {
  links: Link[];
  /** Where the page says that its Markdown variant is. */
  markdown?: URL | undefined;
  /** Where a `<meta http-equiv="refresh">` sends the browser. */
  redirect?: URL | undefined;
  /** Where the page says that its original is. */
  canonical?: URL | undefined;
  /** The `<title>`, which often names the version of the docs. */
  tabTitle?: string | undefined;
}

const MARKDOWN_LINK = /(?<!!)\[([^[\]\n]{1,300})\]\(<?([^\s()<>]{1,2000})>?(?: "[^"\n]{0,300}")?\)(: [^[\n]{1,300})?/g;

/** Every link on a page, navigation included. A page that breaks a limit has none. */
export async function linksOf({ source, bytes, contentType }: RawPage): Promise<PageLinks> {
  const format = formatOf(source, contentType);
  try {
    if (format === "html") return await htmlLinks(source, bytes, charsetOf(contentType));
    if (format !== "markdown" && format !== "mdx") return { links: [] };
    const links = markdownLinks(decodeText(bytes, charsetOf(contentType)));
    return { links: links.flatMap(({ href, label }) => linkAt(href, source, label)) };
  } catch (error) {
    if (error instanceof Refusal) return { links: [] };
    throw error;
  }
}

export function markdownLinks(text: string): { href: string; label: string }[] {
  return [...text.matchAll(MARKDOWN_LINK)].map(([, label, href = "", note = ""]) => ({ href, label: label + note }));
}

async function htmlLinks(source: string, bytes: Uint8Array, charset: string | undefined): Promise<PageLinks> {
  const { parseHtml } = await import("../read/html/parse-html.ts");
  const { squeeze, textOf } = await import("../read/html/dom.ts");
  const found: PageLinks = { links: [] };
  let base = source;
  for (const element of parseHtml(bytes, charset).notable) {
    const { href, rel, type, content = "", "http-equiv": header = "" } = element.attribs;
    if (element.name === "a") found.links.push(...linkAt(href, base, textOf(element)));
    else if (element.name === "base") base = linkAt(href, source)[0]?.url.href ?? base;
    else if (rel === "alternate" && type === "text/markdown") found.markdown = linkAt(href, base)[0]?.url;
    else if (rel === "canonical") found.canonical = linkAt(href, base)[0]?.url;
    else if (element.name === "title") found.tabTitle ??= squeeze(textOf(element).slice(0, 1000));
    else if (header.toLowerCase() === "refresh") {
      found.redirect = linkAt(/^\s*\d\s*[;,]\s*url\s*=\s*['"]?([^'"]+)/i.exec(content)?.[1], base)[0]?.url;
    }
  }
  return found;
}

export function linkAt(href: string | undefined, base: string, label = ""): Link[] {
  const url = href === undefined || href.startsWith("#") ? null : URL.parse(href, base);
  if (!url) return [];
  url.hash = "";
  return [{ url, label: label.slice(0, 300) }];
}
