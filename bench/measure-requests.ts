import { matchesGlob } from "node:path";
import { collectDocs, indexPassages, readFiles } from "@coursewright/sources";
import { debianDocs } from "./debian-docs.ts";
import { type DocsRequest, MANUALS } from "./docs-requests.ts";

/** As many as the dry run shows. */
const BEST = 8;

export interface Measured extends DocsRequest {
  /** The page of each of the best passages, with its extension. */
  pages: string[];
  needed: number;
}

/** Searches a manual as the dry run does, and counts the best passages that come from the pages that a request needs. */
export async function measureRequests(manual: DocsRequest["manual"], requests: DocsRequest[]): Promise<Measured[]> {
  const { debianPackage, path } = MANUALS[manual];
  const index = indexPassages((await readFiles(await collectDocs(debianDocs(debianPackage, path)))).pages);
  return requests
    .filter((each) => each.manual === manual)
    .map((each) => {
      const pages = index.survey(each.request, BEST).map(({ source }) => source.replace(/^[^/]+\//, ""));
      const isNeeded = (page: string): boolean =>
        each.needs.split(/\s+/).some((glob) => matchesGlob(page.replace(/\.\w+$/, ""), glob));
      return { ...each, pages, needed: pages.filter(isNeeded).length };
    });
}
