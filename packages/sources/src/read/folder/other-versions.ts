import { posix } from "node:path";
import type { SkippedPage } from "@coursewright/contracts";
import { DOCS_SEGMENT, LANGUAGE_SEGMENT } from "../../crawl/scope.ts";
import {
  asksForCurrent,
  byCurrency,
  folderFor,
  isBareNumber,
  isNumbered,
  isVersionName,
} from "../../crawl/version-name.ts";
import { areAlike, besideShelf, type Shelf, shelvesOf } from "./shelves.ts";

/** These have a folder for each release, and each says something else. */
const ABOUT_RELEASES = /(release|changelog|changes|migrat|upgrad|news|blog)[^/]*\/$/i;
/** The steps of a tutorial are numbered too, and share a few names such as `task.md`. */
const PAGES_OF_A_BARE_NUMBER = 10;

interface Version {
  /** Empty for the pages that stand in no version's folder. */
  name: string;
  folder: string;
  files: string[];
}

const nameOf = (folder: string): string => folder.replace(/^version-/, "");

/** Of versions side by side, the files of all but the one named, or else the current one. Each has the entry that lists it. */
export function otherVersionsIn(paths: string[], named: string | undefined): Map<string, SkippedPage> {
  const found = new Map<string, SkippedPage>();
  for (const [parent, shelf] of shelvesOf(paths, (folder) => isVersionName(nameOf(folder)))) {
    if (ABOUT_RELEASES.test(parent)) continue;
    const versions = versionsOn(paths, parent, shelf);
    const names = versions.map(({ name }) => name);
    // A lone `dev` or `main` is a topic.
    if (names.filter(Boolean).length < 2 && !names.some(isNumbered)) continue;
    const wanted = named === undefined || asksForCurrent(named) ? undefined : folderFor(named, names);
    const chosen = versions.find(({ name }) => name === wanted) ?? versions[0];
    const isTop = parent.split("/").every((name) => !name || DOCS_SEGMENT.test(name) || LANGUAGE_SEGMENT.test(name));
    for (const { name, folder, files } of versions) {
      const least = isBareNumber(name) && wanted === undefined ? PAGES_OF_A_BARE_NUMBER : 1;
      if (!chosen || name === chosen.name || !areAlike(files, chosen.files, { least, frontPages: isTop })) continue;
      const reason = `it is another version, and ${chosen.name || "the current one"} is read`;
      const entry = { source: folder, reason };
      for (const path of files) found.set(folder + path, name ? entry : { source: folder + path, reason });
    }
  }
  return found;
}

/** The current one first. */
function versionsOn(paths: string[], parent: string, shelf: Shelf): Version[] {
  const versions = [...shelf]
    .map(([folder, files]) => ({ name: nameOf(folder), folder: `${parent}${folder}/`, files }))
    .sort((a, b) => byCurrency(a.name, b.name));
  if (parent.endsWith("versioned_docs/")) {
    // Docusaurus keeps the next release in `docs`, beside the website or inside it.
    const drafts = ["../docs/", "../../docs/"]
      .map((docs) => posix.join(parent, docs))
      .map((folder) => ({ name: "next", folder, files: besideShelf(paths, folder, shelf) }));
    return [...versions, ...drafts];
  }
  // Some projects keep the current pages outside every version's folder, laid out like the others.
  const sectionOf = (path: string): string => path.slice(0, path.indexOf("/") + 1);
  const sections = new Set(versions.flatMap(({ files }) => files.map(sectionOf)));
  const files = besideShelf(paths, parent, shelf).filter((path) => sections.has(sectionOf(path)));
  const isCopy = versions.some((version) => areAlike(version.files, files));
  return isCopy ? [{ name: "", folder: parent, files }, ...versions] : versions;
}
