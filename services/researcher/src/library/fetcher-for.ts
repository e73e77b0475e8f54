import { OPERATOR } from "@coursewright/contracts";
import type { Job } from "@coursewright/platform";
import { createFetcher, type Fetcher } from "@coursewright/sources";
import { pageCache } from "./page-cache.ts";
import { librarySettings } from "./settings.ts";

/** A private host is allowed only when the operator named it. No page and no model can add one. */
export function fetcherFor(job: Job, named: string[]): Fetcher {
  const own = job.course.owner === OPERATOR ? named.flatMap((each) => URL.parse(each)?.host || []) : [];
  return createFetcher({
    allowedHosts: [...librarySettings(job.env).allowedHosts, ...own],
    env: job.env,
    cache: pageCache(job.db),
    signal: job.stopping,
  });
}
