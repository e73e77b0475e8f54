import { homedir } from "node:os";
import { resolve } from "node:path";
import { CourseRequest, oneLine, UsageError } from "@coursewright/contracts";
import { type CollectedDocs, collectDocs, packageAround } from "@coursewright/sources/collect";
import type { Gateway } from "../client/gateway.ts";
import { warn } from "../terminal/print.ts";
import { describeIncludes, describeSkipped } from "./describe-folder.ts";

export type Docs = { place: string; files?: CollectedDocs };

export function isUrl(doc: string): boolean {
  return /^[a-z][a-z0-9+.-]+:\/\//i.test(doc);
}

/** A shell leaves `~` alone in `--out=~/x` and within quotes. */
export function absolutePath(path: string): string {
  return resolve(path.replace(/^~(?=\/|$)/, () => homedir()));
}

/** Checks each URL and reads each path, so that a mistake is found before anything is started. */
export async function gatherDocs(named: string[]): Promise<Docs[]> {
  const docs: Docs[] = [];
  for (const doc of named) {
    if (isUrl(doc)) {
      const url = URL.parse(doc);
      if (!url || !/^https?:$/.test(url.protocol))
        throw new UsageError(`The docs URL ${doc} must be an http or https URL.`);
      if (url.username || url.password)
        throw new UsageError("A docs URL must hold no password: the course would link to it.");
      docs.push({ place: url.href });
    } else {
      docs.push({ place: absolutePath(doc), files: await collectDocs(doc.startsWith("~") ? absolutePath(doc) : doc) });
    }
  }
  return docs;
}

/** The installed npm packages that local docs lie in. */
export async function packagesAround(docs: Docs[]): Promise<{ name: string; version: string }[]> {
  const found = await Promise.all(docs.filter(({ files }) => files).map(({ place }) => packageAround(place)));
  return found.flatMap((each) => CourseRequest.shape.docsPackage.safeParse(each).data ?? []);
}

/** The server reads no path for a caller, so local docs go to it as uploads. Returns what to name in the request. */
export async function uploadDocs(gateway: Gateway, docs: Docs[]): Promise<string[]> {
  const named: string[] = [];
  for (const { place, files } of docs) {
    if (!files) {
      named.push(place);
      continue;
    }
    for (const line of [...describeSkipped(files.skipped), ...describeIncludes(files.includes)]) warn(line);
    const sendable = files.files.map(({ path, bytes }) => ({ path: path.replace(/\p{Cc}/gu, "?"), bytes }));
    named.push(await gateway.upload(oneLine(files.name) || "docs", sendable));
  }
  return named;
}
