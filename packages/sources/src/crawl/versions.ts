import type { Link } from "./links-of.ts";
import { DOCS_SEGMENT, LANGUAGE_SEGMENT, pageKey } from "./scope.ts";
import { asksForCurrent, byCurrency, folderFor, isBareNumber, isPreview, isVersionName } from "./version-name.ts";

/** The place in a site's paths where the versions of its docs stand side by side. */
export class VersionShelf {
  /** The folder that holds a folder for each version. */
  readonly root: URL;

  constructor(root: URL) {
    this.root = root;
  }

  /** The shelf in the start page's own path, else one at or just below its scope. */
  static find(start: URL, scope: URL, known: Link[]): VersionShelf | undefined {
    const segments = start.pathname.split("/");
    const own = segments.findIndex(isVersionName);
    if (own > 0) return new VersionShelf(new URL(`${start.origin}${segments.slice(0, own).join("/")}/`));
    const roots = known.flatMap(({ url }) => {
      const below = url.href.startsWith(scope.href) ? url.pathname.slice(scope.pathname.length).split("/") : [];
      const at = below.findIndex((name) => !DOCS_SEGMENT.test(name) && !LANGUAGE_SEGMENT.test(name));
      const name = below[at] ?? "";
      return isVersionName(name) && !isBareNumber(name) ? [scope.href + [...below.slice(0, at), ""].join("/")] : [];
    });
    const [nearest] = roots.sort((a, b) => a.length - b.length || (a < b ? -1 : 1));
    return nearest === undefined ? undefined : new VersionShelf(new URL(nearest));
  }

  /** The version that a URL belongs to, or "" for none. */
  versionOf(url: URL): string {
    const [name = ""] = url.href.startsWith(this.root.href)
      ? url.pathname.slice(this.root.pathname.length).split("/")
      : [];
    return isVersionName(name) ? name : "";
  }

  /** Those among `known`, the current release first. */
  versions(known: Link[]): string[] {
    return [...new Set(known.map(({ url }) => this.versionOf(url)))].filter((name) => name !== "").sort(byCurrency);
  }

  /** The same page in another version. */
  move(url: URL, version: string): URL {
    const rest = url.href.slice(this.root.href.length + this.versionOf(url).length).replace(/^\//, "");
    return new URL(this.root.href + (version === "" ? rest : `${version}/${rest}`));
  }

  /**
   * True when most of some version's pages also stand outside every version's folder, which is where some sites keep
   * the current one. One namesake among many pages is chance.
   */
  hasUnversionedCopy(known: Link[]): boolean {
    const plain = new Set(known.filter(({ url }) => this.versionOf(url) === "").map(({ url }) => pageKey(url)));
    plain.delete(pageKey(this.root));
    const versioned = known.filter(({ url }) => this.versionOf(url) !== "");
    return [...Map.groupBy(versioned, ({ url }) => this.versionOf(url)).values()].some((links) => {
      const pages = new Set(links.map(({ url }) => pageKey(this.move(url, ""))));
      pages.delete(pageKey(this.root));
      const twins = pages.intersection(plain).size;
      return twins > 0 && twins * 2 >= Math.min(pages.size, plain.size) && (twins > 2 || twins === plain.size);
    });
  }

  /** The folder to read: the version named, else the one that the start URL names or leads to, else the current one. */
  choose(given: URL, start: URL, known: Link[], named: string | undefined): string {
    const versions = this.versions(known);
    const current = this.hasUnversionedCopy(known) ? "" : (versions[0] ?? "");
    if (named !== undefined) return asksForCurrent(named) ? current : (folderFor(named, versions) ?? current);
    const landed = this.versionOf(start);
    return landed !== "" && (this.versionOf(given) !== "" || !isPreview(landed)) ? landed : current;
  }
}
