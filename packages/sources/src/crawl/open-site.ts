import type { Page, SkippedPage } from "@coursewright/contracts";
import type { Fetcher } from "../fetch/fetcher.ts";
import { docsifySite } from "./hosts/docsify.ts";
import { github } from "./hosts/github.ts";
import type { Host } from "./hosts/host.ts";
import { terraformRegistry } from "./hosts/terraform-registry.ts";
import type { Site } from "./site.ts";
import { surveySite } from "./survey-site.ts";
import { orSkipped, visitPage } from "./visit-page.ts";

const HOSTS: Host[] = [github, terraformRegistry];

export async function openSite(start: URL, fetcher: Fetcher, version: string | undefined): Promise<Site> {
  const host = HOSTS.find(({ serves }) => serves(start));
  if (!host) {
    const first = await visitPage(start, fetcher);
    return (await docsifySite(first, fetcher)) ?? surveySite(start, first, fetcher, version);
  }
  const site = await orSkipped(host.open(start, fetcher, version));
  if (!("reason" in site)) return site;
  const visit: Site["visit"] = (url) => visitPage(url, fetcher);
  return { visits: [], known: [], accepts: () => false, visit, skipped: [{ source: start.href, reason: site.reason }] };
}

/** One page, as a crawl would read it. */
export async function readPageAt(address: string, fetcher: Fetcher): Promise<Page | SkippedPage> {
  const url = new URL(address);
  const host = HOSTS.find(({ serves }) => serves(url));
  return host ? orSkipped(host.read(url, fetcher)) : (await visitPage(url, fetcher)).result;
}
