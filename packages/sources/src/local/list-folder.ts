import { readdir, realpath, stat } from "node:fs/promises";
import { join } from "node:path";
import type { SkippedPage } from "@coursewright/contracts";
import { INSTALLED_PACKAGES, neverRead, overLimit } from "../read/folder/gather-pages.ts";
import { Refusal } from "../read/outline.ts";
import { faultOf } from "./fault-of.ts";
import { leadsOut, pathFrom } from "./reach.ts";

/** What marks a Python or conda environment, and Go's and Composer's copies of packages. */
const MARKS_INSTALLED = /\/(pyvenv\.cfg|conda-meta|vendor\/(modules\.txt|autoload\.php))$/;

export interface Listing {
  /** Where each file is, by its posix path in the folder. */
  locations: Map<string, string>;
  skipped: SkippedPage[];
}

/** The files of the folder at a real path. Throws a `Refusal` if it holds over `maxEntries`. */
export async function listFolder(root: string, maxEntries: number): Promise<Listing> {
  const { locations, skipped }: Listing = { locations: new Map(), skipped: [] };
  let entries = 0;

  async function addFolder(folder: string, prefix: string): Promise<string | undefined> {
    const found = await readdir(folder, { withFileTypes: true });
    if (prefix && found.some(({ name }) => MARKS_INSTALLED.test(`/${prefix}${name}`))) return INSTALLED_PACKAGES;
    for (const entry of found) {
      if (++entries > maxEntries) throw overLimit(`${maxEntries.toLocaleString("en-US")} files and folders`);
      const location = join(folder, entry.name);
      const source = prefix + entry.name.normalize("NFC") + (entry.isDirectory() ? "/" : "");
      let reason = neverRead(source);
      try {
        if (entry.isDirectory()) reason ??= await addFolder(location, source);
        else if (entry.isSymbolicLink()) reason ??= await faultOfLink(location);
      } catch (error) {
        if (error instanceof Refusal) throw error;
        reason = `it ${faultOf(error)}`;
      }
      if (reason) skipped.push({ source, reason });
      else if (!entry.isDirectory()) locations.set(source, location);
    }
    return undefined;
  }

  async function faultOfLink(link: string): Promise<string | undefined> {
    const target = await realpath(link);
    if (leadsOut(pathFrom(root, target))) return "it is a link that leads outside the folder";
    return (await stat(target)).isDirectory() ? "it is a link to a folder, which is read by its own name" : undefined;
  }

  await addFolder(root, "");
  return { locations, skipped };
}
