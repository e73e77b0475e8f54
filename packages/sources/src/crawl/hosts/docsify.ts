import type { Fetcher } from "../../fetch/fetcher.ts";
import { formatOf } from "../../format.ts";
import { type Link, markdownLinks } from "../links-of.ts";
import { fetchIfThere } from "../listed-pages.ts";
import { inScope } from "../scope.ts";
import type { Site } from "../site.ts";
import { type Visit, visitPage } from "../visit-page.ts";

/** A docsify site is one HTML page that loads Markdown files. Undefined for any other site. */
export async function docsifySite({ url: page, file }: Visit, fetcher: Fetcher): Promise<Site | undefined> {
  const html = file && formatOf(file.source, file.contentType) === "html" ? file.bytes.toString() : "";
  if (!/<script\b[^>]*\bsrc=[^>]*docsify/i.test(html)) return undefined;
  const option = (name: string): string | undefined =>
    new RegExp(`^(?!\\s*//).*?\\b${name}["']?\\s*:\\s*["']([^"'\\s]+)["']`, "m").exec(html)?.[1];
  const root = URL.parse((option("basePath") ?? ".").replace(/\/?$/, "/"), page.href) ?? page;
  const home = URL.parse(option("homepage") ?? "README.md", root.href) ?? root;
  const isRelative = /\brelativePath["']?\s*:\s*true/.test(html);

  /** A route counts from the root, unless the site says otherwise, and may leave out `.md` or `README.md`. */
  function filesLinkedIn(markdown: string, from: URL): Link[] {
    return markdownLinks(markdown).flatMap(({ href, label }) => {
      if (/^([a-z]+:|\/\/|#(?!\/))/i.test(href)) return [];
      const [route = ""] = href.replace(/^\/?#/, "").split(/[?#]/);
      const name = route.replace(/(^|\/)$/, "$1README").replace(/(?<!\.[a-z]{2,4})$/i, ".md");
      const url = URL.parse(name.replace(/^\/+/, ""), isRelative && !route.startsWith("/") ? from.href : root.href);
      return url ? { url: url.href === `${root.href}README.md` ? home : url, label } : [];
    });
  }
  async function visit(url: URL): Promise<Visit> {
    const seen = await visitPage(url, fetcher);
    return { ...seen, links: filesLinkedIn(seen.file?.bytes.toString() ?? "", seen.url) };
  }

  const known: Link[] = [{ url: home, label: "" }];
  for (const name of [option("loadSidebar") ?? "_sidebar.md", option("loadNavbar") ?? "_navbar.md"]) {
    const menu = await fetchIfThere(fetcher, URL.parse(name, root.href)?.href ?? "");
    known.push(...filesLinkedIn(menu?.bytes.toString() ?? "", root));
  }
  const accepts = (url: URL): boolean => url.href === home.href || inScope(url, root, root);
  return { visits: [], known, accepts, visit, skipped: [] };
}
