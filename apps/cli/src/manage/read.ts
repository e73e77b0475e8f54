import { oneLine, type Page, UsageError } from "@coursewright/contracts";
import {
  createFetcher,
  pageMarkdown,
  type ReadFiles,
  readFiles,
  readPageAt,
  UnreadablePage,
} from "@coursewright/sources";
import { describeIncludes, describeSkipped } from "../build/describe-folder.ts";
import { gatherDocs } from "../build/local-docs.ts";
import { EXIT, type Exit } from "../exit.ts";
import { currentEnv } from "../local/settings.ts";
import type { JsonFlag } from "../program/flags.ts";
import { printJson, say, warn } from "../terminal/print.ts";

/** Naming a host allows it, as `--docs` does. A redirect to another private host is still refused. */
async function fetchPage(url: string): Promise<Page> {
  const read = await readPageAt(url, createFetcher({ allowedHosts: [new URL(url).host], env: await currentEnv() }));
  if ("reason" in read) throw new UnreadablePage(read.source, read.reason);
  return read;
}

export async function read(source: string, { json }: JsonFlag): Promise<Exit> {
  const [docs] = await gatherDocs([source]);
  if (!docs) throw new UsageError("Name a URL or a path.");
  const found: ReadFiles = docs.files
    ? await readFiles(docs.files)
    : { pages: [await fetchPage(docs.place)], skipped: [] };
  const { pages } = found;
  const skipped = [...(docs.files?.skipped ?? []), ...found.skipped];
  const includes = docs.files?.includes;
  for (const line of [...describeSkipped(skipped), ...(includes ? describeIncludes(includes) : [])]) warn(line);
  if (json) printJson({ pages, skipped, includes });
  else
    for (const page of pages)
      say(pages.length > 1 ? `<!-- ${oneLine(page.source)} -->\n\n` : "", pageMarkdown(page).trimEnd());
  return pages.length > 0 ? EXIT.done : EXIT.failed;
}
