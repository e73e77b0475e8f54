import type { SkippedPage } from "@coursewright/contracts";
import { formatOf, MEGABYTE, mayBeDocs } from "../../format.ts";
import { Includes, isHidden, type ReadFile } from "../includes/includes.ts";
import { Refusal } from "../outline.ts";
import { unzipped } from "../unzipped.ts";
import { translationsIn } from "./translations.ts";

export const FOLDER_LIMITS = { files: 5000, totalBytes: 100 * MEGABYTE };
export const INSTALLED_PACKAGES = "it holds installed packages";
const NOT_DOCS = "it is not in a format that is read";
const INSTALLED = /(^|\/)(node_modules|bower_components|(site|dist)-packages)\//;

const BESIDE_BUILT_PAGES = /(^|\/)(_sources\/.*\.txt|_modules\/.*\.html)$/;

/** A folder of docs, wherever it is kept. */
export interface DocsTree {
  /** Its files, as posix paths. */
  paths: string[];
  read: ReadFile;
}

export interface GatheredPages {
  files: { path: string; bytes: Buffer }[];
  /** Every other file, by its own name or its folder's. */
  skipped: SkippedPage[];
  includes: { resolved: number; unresolved: SkippedPage[]; files: string[] };
}

/** Why a file or a folder, whose path ends in a slash, is no part of the docs, if its name shows that. */
export function neverRead(path: string): string | undefined {
  if (isHidden(path)) return "it is hidden";
  if (BESIDE_BUILT_PAGES.test(path)) return "it is a source listing that Sphinx puts beside the pages";
  return INSTALLED.test(path) ? INSTALLED_PACKAGES : undefined;
}

/** A tree's pages in one language, sorted, with what they include put in. Throws a `Refusal` if it is over a limit. */
export async function gatherPages(tree: DocsTree, limits = FOLDER_LIMITS): Promise<GatheredPages> {
  const includes = new Includes(tree.read);
  const translations = translationsIn(tree.paths);
  const files: GatheredPages["files"] = [];
  const skipped = new Set<SkippedPage>();
  let size = 0;
  for (const path of tree.paths.toSorted()) {
    const found = translations.get(path) ?? (await pageAt(path, tree));
    if ("reason" in found) {
      skipped.add(found);
      continue;
    }
    const bytes = Buffer.from(await includes.resolve(path, found));
    files.push({ path, bytes });
    size += bytes.length;
    if (files.length > limits.files) throw overLimit(`${limits.files.toLocaleString("en-US")} docs files`);
    if (size > limits.totalBytes) throw overLimit(`${limits.totalBytes / MEGABYTE} MB of docs`);
  }
  return {
    files,
    skipped: [...skipped].filter(({ source }) => !includes.files.has(source)),
    includes: { resolved: includes.resolved, unresolved: includes.unresolved, files: [...includes.files].sort() },
  };
}

export function overLimit(limit: string): Refusal {
  return new Refusal(`it holds more than the limit of ${limit}`);
}

async function pageAt(path: string, { read }: DocsTree): Promise<Uint8Array | SkippedPage> {
  try {
    const reason = neverRead(path) ?? (mayBeDocs(path) ? undefined : NOT_DOCS);
    if (reason) return { source: path, reason };
    const bytes = await read(path);
    if (!bytes) throw new Refusal("it does not exist");
    if (bytes.length === 0) throw new Refusal("it is empty");
    if (!formatOf(path, undefined, unzipped(path, bytes))) throw new Refusal(NOT_DOCS);
    return bytes;
  } catch (error) {
    if (error instanceof Refusal) return { source: path, reason: error.message };
    throw error;
  }
}
