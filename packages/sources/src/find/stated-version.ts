import { linksOf } from "../crawl/links-of.ts";
import { fetchIfThere } from "../crawl/listed-pages.ts";
import { isNumbered, isPreview, isVersionName } from "../crawl/version-name.ts";
import type { Fetcher } from "../fetch/fetcher.ts";
import { pageMarkdown } from "../page-markdown.ts";
import { readPage } from "../read/read-page.ts";
import { UnreadablePage } from "../unreadable-page.ts";
import { siteOf } from "./project-site.ts";
import { isRelease } from "./release-number.ts";
import { namePattern } from "./subject-name.ts";

/** What one live page says about versions of the subject. */
export interface StatedVersion {
  /** After redirects. */
  url: URL;
  /** The version that the page belongs to, by its title or its folder: "3.11.2", "2.x". */
  own: string | undefined;
  isPreview: boolean;
  /** On a private address, or naming another site as its original. What it calls current may have aged. */
  isCopy: boolean;
  namesSubject: boolean;
  /** The release that its text calls the current one, if it names just one. */
  current: string | undefined;
}

/** Takes the whole word, so that `4.0.0-beta.1` and "4.0 Beta 2" never pass for 4.0. */
const VERSION = String.raw`v?(\d[\w.+-]{0,40}(?<=\w)(?:[ (]{1,2}(?:alpha|beta|rc|preview)(?: ?\d{1,3})?)?)(?![.+-]?\w)`;

/** "What's new in Kettle 2.0" is about a version. "Kettle 3.1 documentation" is of one. */
export function versionInTitles(titles: string[], subject: string): string | undefined {
  const name = namePattern(subject);
  const ofDocs = `${name} ${VERSION} (?:documentation|docs|manual)|${name} (?:documentation|docs|manual) \\(?${VERSION}`;
  return new RegExp(ofDocs, "iu").exec(titles.join("\n"))?.slice(1).find(Boolean);
}

export async function statedVersion(url: URL, subject: string, fetcher: Fetcher): Promise<StatedVersion | undefined> {
  const file = await fetchIfThere(fetcher, url.href);
  if (!file) return undefined;
  const landed = new URL(file.source);
  const { tabTitle = "", canonical } = await linksOf(file);
  const page = await readPage(file).catch((error: unknown) => {
    if (!(error instanceof UnreadablePage)) throw error;
  });
  const name = namePattern(subject);
  const folder = versionFolderOf(landed) ?? "";
  const titled = versionInTitles([tabTitle, page?.title ?? ""], subject);
  const namesSubject = new RegExp(name, "iu").test(`${tabTitle}\n${page?.title}`);
  return {
    url: landed,
    own: titled ?? (isNumbered(folder) ? folder.replace(/^v/i, "") : undefined),
    isPreview: isPreview(folder) || (titled !== undefined && !isRelease(titled.replaceAll(".x", ""))),
    isCopy: file.isPrivate === true || (canonical !== undefined && siteOf(canonical) !== siteOf(landed)),
    namesSubject,
    current: page ? calledCurrent(pageMarkdown(page), name, namesSubject) : undefined,
  };
}

export function versionFolderOf({ pathname }: URL): string | undefined {
  return pathname.split("/").find(isVersionName);
}

/** The phrase must open its sentence, and either it or the page's title must name the subject. */
function calledCurrent(markdown: string, name: string, titleNamesSubject: boolean): string | undefined {
  const phrase = `(?:the )?(?:${name}(?:['’]s)? )?(?:latest|current|newest)(?: stable| official)?(?: ${name})? (?:release|version)`;
  const sentence = new RegExp(`(?<=^|[.!] )${phrase}(?: of ${name})?(?: is|:)? (?:${name} )?${VERSION}`, "gimu");
  const text = markdown.replace(/\]\([^()\s]{1,500}\)|^(#+|-) |[*`[]/gm, "");
  const found = [...text.matchAll(sentence)]
    .filter(([whole]) => titleNamesSubject || new RegExp(name, "iu").test(whole))
    .map(([, version = ""]) => version);
  const [only = "", ...others] = new Set(found);
  return others.length === 0 && isRelease(only) ? only : undefined;
}
