import { realpath, stat } from "node:fs/promises";
import { basename, resolve } from "node:path";
import { type SkippedPage, UsageError } from "@coursewright/contracts";
import { FORMAT_NAMES, MAX_PAGE_BYTES, mayBeDocs } from "../format.ts";
import { FOLDER_LIMITS, type GatheredPages, gatherPages } from "../read/folder/gather-pages.ts";
import { Refusal } from "../read/outline.ts";
import { faultOf } from "./fault-of.ts";
import { type Listing, listFolder } from "./list-folder.ts";
import { Reach } from "./reach.ts";

export const DOCS_LIMITS = { ...FOLDER_LIMITS, fileBytes: MAX_PAGE_BYTES, entries: 200_000 };

export interface CollectedDocs extends Omit<GatheredPages, "includes"> {
  /** The name of the file or folder. */
  name: string;
  /** `outside` are the included files that are no part of what was named. */
  includes: { resolved: number; unresolved: SkippedPage[]; outside: string[] };
}

/** Gathers the docs in a file or a folder, sorted by their posix paths relative to it, with what they include put in. */
export async function collectDocs(path: string, limits = DOCS_LIMITS): Promise<CollectedDocs> {
  if (path.trim() === "") throw new UsageError("The docs path is empty. Name a file or a folder.");
  const docs = await collect(path, limits).catch((error: unknown) => {
    if (error instanceof Refusal)
      throw new UsageError(`${error.message.replace("it", () => path)}. Name a smaller folder.`);
    throw new UsageError(`The docs path ${path} ${faultOf(error)}.`);
  });
  if (docs.files.length > 0) return docs;
  const first = docs.skipped.find(({ source }) => mayBeDocs(source)) ?? docs.skipped[0];
  const why = first ? ` (${first.source}: ${first.reason})` : "";
  throw new UsageError(`${path} holds no readable docs${why}. Name a file or folder of ${FORMAT_NAMES}.`);
}

async function collect(path: string, limits: typeof DOCS_LIMITS): Promise<CollectedDocs> {
  const name = basename(resolve(path));
  const root = await realpath(path);
  const isFolder = (await stat(root)).isDirectory();
  const { locations, skipped }: Listing = isFolder
    ? await listFolder(root, limits.entries)
    : { locations: new Map([[name, root]]), skipped: [] };
  const reach = new Reach(root, isFolder, limits.fileBytes);
  const tree = { paths: [...locations.keys()], read: (file: string) => reach.read(file, locations.get(file)) };
  const gathered = await gatherPages(tree, limits);
  const { resolved, unresolved, files } = gathered.includes;
  const outside = [...new Set(files.flatMap((file) => reach.outside.get(file) ?? []))].sort();
  return {
    name,
    files: gathered.files,
    skipped: [...skipped, ...gathered.skipped].sort((a, b) => (a.source < b.source ? -1 : 1)),
    includes: { resolved, unresolved, outside },
  };
}
