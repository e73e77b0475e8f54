import { mayBeDocs } from "../format.ts";
import { Includes } from "../read/includes/includes.ts";
import { type FolderOptions, type ReadFiles, readFiles } from "./read-files.ts";

/** A browser sends a folder as it is, so what its pages include is put in here, from among the upload's own files. */
export async function readUpload(
  { name, files }: Parameters<typeof readFiles>[0],
  options: FolderOptions,
): Promise<ReadFiles> {
  const byPath = new Map(files.map(({ path, bytes }) => [path, bytes]));
  const includes = new Includes(async (path) => byPath.get(path));
  const whole = await Array.fromAsync(files, async ({ path, bytes }) => ({
    path,
    bytes: await includes.resolve(path, bytes),
  }));
  const pages = whole.filter(({ path }) => mayBeDocs(path) || !includes.files.has(path));
  const read = await readFiles({ name, files: pages }, options);
  const sources = new Set(read.pages.map(({ source }) => source));
  const unresolved = includes.unresolved
    .map(({ source, reason }) => ({ source: sources.has(source) ? source : `${name}/${source}`, reason }))
    .filter(({ source }) => sources.has(source));
  return { pages: read.pages, skipped: [...read.skipped, ...unresolved] };
}
