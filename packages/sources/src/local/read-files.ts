import type { Page, SkippedPage } from "@coursewright/contracts";
import { copiesAmong } from "../read/folder/copies.ts";
import { otherVersionsIn } from "../read/folder/other-versions.ts";
import { translationsIn } from "../read/folder/translations.ts";
import { readPage } from "../read/read-page.ts";
import { UnreadablePage } from "../unreadable-page.ts";

export interface ReadFiles {
  pages: Page[];
  skipped: SkippedPage[];
}

export interface FolderOptions {
  /** Of versions side by side, the one to read. By default it is the current one. */
  version?: string | undefined;
  /** Pages that a course already rests on. They are read even if another version or copy is preferred. */
  cited?: string[] | undefined;
}

/** Reads one version, language and copy of collected or uploaded docs. A page is named by its path, after its folder's name. */
export async function readFiles(
  docs: { name: string; files: { path: string; bytes: Uint8Array }[] },
  { version, cited = [] }: FolderOptions = {},
): Promise<ReadFiles> {
  const sourceOf = (path: string): string =>
    docs.files.length === 1 && path === docs.name ? path : `${docs.name}/${path}`;
  const paths = docs.files.map(({ path }) => path);
  const leftOut = new Map([...otherVersionsIn(paths, version), ...translationsIn(paths)]);
  const listed = new Set<SkippedPage>();
  const pages: Page[] = [];
  const skipped: SkippedPage[] = [];
  for (const { path, bytes } of docs.files) {
    const source = sourceOf(path);
    const entry = cited.includes(source) ? undefined : leftOut.get(path);
    try {
      if (entry) listed.add(entry);
      else pages.push(await readPage({ source, bytes }));
    } catch (error) {
      if (!(error instanceof UnreadablePage)) throw error;
      skipped.push({ source, reason: error.reason });
    }
    // Reading is all computation, and leases must be renewed meanwhile.
    await new Promise(setImmediate);
  }

  // A translation is not uploaded, and that does not mean that it is gone.
  const citedPaths = cited
    .filter((source) => source.startsWith(`${docs.name}/`))
    .map((source) => source.slice(docs.name.length + 1));
  const absent = [...new Set(citedPaths).difference(new Set(paths))];
  for (const [path, { reason }] of absent.length > 0 ? translationsIn([...paths, ...absent]) : []) {
    if (absent.includes(path)) listed.add({ source: path, reason });
  }

  const copies = new Map([...copiesAmong(pages)].filter(([{ source }]) => !cited.includes(source)));
  return {
    pages: pages.filter((page) => !copies.has(page)),
    skipped: [
      ...skipped,
      ...[...listed].map(({ source, reason }) => ({ source: sourceOf(source), reason })),
      ...[...copies].map(([{ source }, reason]) => ({ source, reason })),
    ],
  };
}
