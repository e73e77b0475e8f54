import type { SkippedPage } from "@coursewright/contracts";
import type { Fetcher } from "../fetch/fetcher.ts";
import type { Link } from "./links-of.ts";
import { LLMS_FILE, listedPages } from "./listed-pages.ts";
import { folderOf, inScope, isPage, pageKey, scopeOf } from "./scope.ts";
import type { Site } from "./site.ts";
import { asksForCurrent, folderFor, isBareNumber, isNumbered } from "./version-name.ts";
import { VersionShelf } from "./versions.ts";
import { type Visit, visitPage } from "./visit-page.ts";

/** Works out from the start page which part of a site to read, and which version. */
export async function surveySite(given: URL, first: Visit, fetcher: Fetcher, named: string | undefined): Promise<Site> {
  const skipped: SkippedPage[] = [];
  const { llms, sitemaps } = await listedPages(folderOf(first.url), fetcher, skipped);
  const visit: Site["visit"] = (url) => visitPage(url, fetcher);
  if (first.url.pathname.endsWith("/llms.txt")) return { ...linkedFiles(llms), visit, skipped };
  const known = [{ url: first.url, label: "" }, ...llms, ...first.links, ...sitemaps];
  const part = await choosePart(given, first, known, { visit, named, skipped });
  // With nothing else to read, llms.txt is taken at its word.
  const isEmpty = "reason" in first.result && !llms.some(({ url }) => part.accepts(url));
  const isOwn = llms.some(({ url }) => LLMS_FILE.test(url.pathname) || /\.mdx?$/.test(url.pathname));
  return { ...(isEmpty && isOwn && first.file && first.links.length === 0 ? linkedFiles(llms) : part), visit, skipped };
}

type Part = Pick<Site, "visits" | "known" | "accepts">;

/** The pages that llms.txt links to, wherever they are. A file that holds all the docs is read only in place of them. */
function linkedFiles(llms: Link[]): Part {
  const pages = llms.filter(({ url }) => isPage(url) && /^https?:$/.test(url.protocol));
  const whole = llms.filter(({ url }) => LLMS_FILE.test(url.pathname));
  const full = whole.filter(({ url }) => url.pathname.endsWith("full.txt"));
  const known = whole.length > 0 && pages.length < 5 ? [...(full.length > 0 ? full : whole), ...pages] : pages;
  const keys = new Set(known.map(({ url }) => pageKey(url)));
  return { visits: [], known, accepts: (url) => keys.has(pageKey(url)) };
}

async function choosePart(
  given: URL,
  first: Visit,
  listed: Link[],
  { visit: visitOne, named, skipped }: Pick<Site, "visit" | "skipped"> & { named: string | undefined },
): Promise<Part> {
  const start = first.url;
  const visits = [first];
  let known = listed;
  // A folder that redirects to its first page still stands for all of them.
  const asked = folderOf(given);
  const wentDown = asked.pathname !== "/" && start.href.startsWith(asked.href) && folderOf(start).href !== asked.href;
  const scope = wentDown ? asked : scopeOf(start, known, first.links);
  const shelf = VersionShelf.find(start, scope, known);
  const whole = { visits, known, accepts: (url: URL) => inScope(url, scope, start) };
  if (!shelf) return whole;

  const look = async (version: string): Promise<void> => {
    const url = shelf.move(start.href.startsWith(shelf.root.href) ? start : shelf.root, version);
    const visit = await visitOne(url);
    if ("reason" in visit.result && visit.links.length === 0) return;
    visits.push(visit);
    known = known.concat({ url: visit.url, label: "" }, visit.links);
  };
  const landed = shelf.versionOf(start);
  const [newest = ""] = shelf.versions(known);
  // Only a version's own pages show whether the pages outside its folder are another copy of them.
  if (landed === "") await look(newest);
  const wantsOlder = named !== undefined && !asksForCurrent(named);
  if (wantsOlder && isNumbered(named) && !shelf.versions(known).includes(named)) {
    // Version menus are often drawn by JavaScript, so a version can be there with no link to it.
    await look(`${/^v\d/.test(newest) ? "v" : ""}${named.replace(/^v/i, "")}`);
  }
  const versions = shelf.versions(known);
  const hasCopy = shelf.hasUnversionedCopy(known);
  // Beside a folder such as `current`, a bare number is a version and no step of a tutorial.
  const certain = versions.some(asksForCurrent) ? versions : versions.filter((name) => !isBareNumber(name));
  if (landed === "" && certain.length < 2 && !hasCopy) return { ...whole, known };

  const chosen = shelf.choose(given, start, known, named);
  if (wantsOlder && folderFor(named, versions) === undefined) {
    const reason = `no docs were found for version ${named}, only for ${versions.join(", ")}`;
    // A folder with no number may be that very version. One with another number is not.
    if (isNumbered(chosen)) {
      skipped.push({ source: given.href, reason });
      return { visits: [], known: [], accepts: () => false };
    }
    skipped.push({ source: shelf.root.href, reason: `${reason}, so the current docs were read` });
  }
  if (!visits.some(({ url }) => shelf.versionOf(url) === chosen)) await look(chosen);
  const target = scope.href.startsWith(shelf.root.href) ? shelf.move(scope, chosen) : scope;
  const others = versions.filter((name) => name !== chosen);
  if (others.length > 0)
    skipped.push({ source: shelf.root.href, reason: `other versions were left out: ${others.join(", ")}` });
  // Pages outside the version folders hold for every version, unless they are a version themselves.
  const isShared = (url: URL): boolean =>
    landed === "" && !hasCopy && shelf.versionOf(url) === "" && inScope(url, scope, start);
  const accepts = (url: URL): boolean =>
    isShared(url) || (inScope(url, target, start) && shelf.versionOf(url) === chosen);
  return { visits, known, accepts };
}
