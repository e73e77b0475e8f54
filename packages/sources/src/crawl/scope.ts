import { formatOfName } from "../format.ts";
import type { Link } from "./links-of.ts";
import { isVersionName } from "./version-name.ts";

export const DOCS_SEGMENT = /^(docs?|documentation|manual|handbook)$/i;
export const LANGUAGE_SEGMENT =
  /^(ar|cs|de|en|es|fa|fr|he|hu|it|ja|ko|nl|pl|pt|ro|ru|sv|tr|uk|vi|zh)([-_][a-z]{2,4})?$/i;

const ASSET =
  /\.(png|jpe?g|gif|svg|webp|avif|ico|css|m?js|map|json|xml|rss|atom|ya?ml|zip|gz|tgz|bz2|xz|whl|epub|woff2?|ttf|mp[34]|webm|exe|dmg|py|sh|inv)$/i;
/** Copies, indexes and forms that generators add to the pages themselves. */
const BY_PRODUCT =
  /\/(_sources|_static|_modules|_images|_downloads)\/|\/(genindex[\w-]*|py-modindex|404)\.html$|\/llms([-_][\w-]+)?\.txt$/;
/** rustdoc's listings of a crate's code, and those that docs.rs adds. */
const SOURCE_LISTING = /\.rs\.html$|^\/crate\/[^/]+\/[^/]+\/source\//;
const FRONT_PAGE = /^(home|docs?|documentation|overview|welcome|intro(duction)?|start|get(ting)?-started)$/i;
/** These are a generator's at the top of the docs only. Further down, `search.html` is a page about searching. */
const TOP_BY_PRODUCT = /^(search|print)\.html$/;
const MAX_FOLDERS = 5;

/** The same for every address of one page: `intro`, `intro/`, `intro.html`, `intro.md` and `intro/index.html`. */
export function pageKey(url: URL): string {
  const path = url.pathname.replace(/(\.html?)?(\.mdx?)?$/i, "").replace(/\/(index)?$/, "");
  return url.origin + path + url.search;
}

/** The folder that a URL names, or else the one that its file lies in. */
export function folderOf(url: URL): URL {
  const isFile = formatOfName(url.pathname) !== undefined || /\.(php|aspx?|jsp|xml)$/i.test(url.pathname);
  return isFile || url.pathname.endsWith("/") ? new URL(".", url) : new URL(`${url.origin}${url.pathname}/`);
}

/** The folder itself, the nearest ones above it, and last the site's root. */
export function foldersAbove(folder: URL): URL[] {
  const folders = [folder];
  for (let at = folder; at.pathname !== "/" && folders.length < MAX_FOLDERS; folders.push(at)) {
    at = new URL(folders.length === MAX_FOLDERS - 1 ? "/" : "..", at);
  }
  return folders;
}

/**
 * The folder to read. A page that heads a folder of others stands for that folder. A leaf, or a landing page that lies
 * beside its manual, stands for the docs that it is part of: those under its version or its `docs` folder, or failing
 * that the nearest folder with other pages.
 */
export function scopeOf(start: URL, known: Link[], ownLinks: Link[]): URL {
  const others = known.filter(({ url }) => pageKey(url) !== pageKey(start) && isPage(url));
  const hasOthers = ({ href }: URL): boolean => others.some(({ url }) => url.href.startsWith(href));
  const own = folderOf(start);
  if (pageKey(own) === pageKey(new URL(start.pathname, start)) && hasOthers(own)) {
    return liesBesideManual(own, others, ownLinks) ? new URL("..", own) : own;
  }
  const folders = foldersAbove(own).filter(hasOthers);
  const docsRoot = folders.find(({ pathname }) => {
    const name = pathname.split("/").at(-2) ?? "";
    return DOCS_SEGMENT.test(name) || isVersionName(name);
  });
  return docsRoot ?? folders[0] ?? own;
}

/** Whether a front page's folder holds next to nothing, while the page links to more in the folders beside it. */
function liesBesideManual(folder: URL, known: Link[], ownLinks: Link[]): boolean {
  const parent = new URL("..", folder);
  const countUnder = ({ href }: URL, links: Link[]): number =>
    new Set(links.filter(({ url }) => url.href.startsWith(href) && isPage(url)).map(({ url }) => pageKey(url))).size;
  const [name = "", above = ""] = folder.pathname.split("/").slice(0, -1).reverse();
  // At the top of a product's own site, what lies beside `/docs/` is its blog and its prices.
  const mayHoldManual = above !== "" || DOCS_SEGMENT.test(folder.hostname.split(".")[0] ?? "");
  const beside = countUnder(parent, ownLinks) - countUnder(folder, ownLinks);
  return FRONT_PAGE.test(name) && mayHoldManual && beside >= 2 && countUnder(folder, known) <= Math.min(20, beside * 2);
}

/** True for a page under `scope`, unless it is a translation of the start page's language. */
export function inScope(url: URL, scope: URL, start: URL): boolean {
  if (!`${url.origin}${url.pathname}/`.startsWith(scope.href) || !isPage(url)) return false;
  if (TOP_BY_PRODUCT.test(url.pathname.slice(scope.pathname.length))) return false;
  const language = languageOf(url, scope);
  return language === undefined || language.slice(0, 2) === (languageOf(start, scope)?.slice(0, 2) ?? "en");
}

function languageOf(url: URL, scope: URL): string | undefined {
  const [first = ""] = url.pathname.slice(scope.pathname.length).split("/");
  return LANGUAGE_SEGMENT.test(first) ? first.toLowerCase() : undefined;
}

export function isPage({ pathname }: URL): boolean {
  return ![ASSET, BY_PRODUCT, SOURCE_LISTING].some((pattern) => pattern.test(pathname));
}
