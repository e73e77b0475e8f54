import type { SkippedPage } from "@coursewright/contracts";
import type { Link } from "./links-of.ts";
import type { Visit } from "./visit-page.ts";

/** Docs on the web, however they are served. */
export interface Site {
  /** The pages fetched on the way, the start page first. Some may be of another version. */
  visits: Visit[];
  known: Link[];
  /** Whether a page belongs to the docs, and to the version, that were asked for. */
  accepts(url: URL): boolean;
  visit(url: URL): Promise<Visit>;
  /** A visit may add to it. */
  skipped: SkippedPage[];
}
