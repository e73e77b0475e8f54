import { MAX_PAGE_BYTES } from "../format.ts";
import type { Clock } from "./pace.ts";

export const FETCH_LIMITS = {
  /** Requests under way to one origin. */
  concurrency: 4,
  /** Counted after decompression. */
  bytes: MAX_PAGE_BYTES,
  /** For one request, from connecting to its last byte. */
  timeMs: 20_000,
  redirects: 8,
  retries: 2,
  /** How often one request waits for a site that has had too many. */
  holds: 5,
  backOffMs: 400,
  urlLength: 2000,
};
export type FetchLimits = typeof FETCH_LIMITS;

/** Can be handed to `readPage` as it is. */
export interface FetchedPage {
  /** The URL after redirects. */
  source: string;
  bytes: Buffer;
  contentType: string | undefined;
  /** True when it came from a private address that was allowed. */
  isPrivate?: boolean;
}

export interface CachedPage {
  bytes: Buffer;
  contentType: string | null;
  etag: string | null;
  lastModified: string | null;
}

/** Shared between courses, so it is given pages from public addresses only. */
export interface PageCache {
  get(url: string): Promise<CachedPage | null | undefined>;
  put(url: string, page: CachedPage): Promise<void>;
}

export interface FetcherOptions {
  /** Hosts that may have private addresses, each as `host:port`. With no port, the scheme's own is meant. */
  allowedHosts: string[];
  /** The settings that name a proxy and a contact. */
  env?: NodeJS.ProcessEnv;
  cache?: PageCache | undefined;
  signal?: AbortSignal | undefined;
  limits?: Partial<FetchLimits>;
  /** Replaces the address classifier, so that a test can have its own server count as public. */
  isPublicAddress?: (address: string) => boolean;
  /** Replaces time, so that a test can see the pacing without waiting for it. */
  clock?: Clock;
}

export interface Fetcher {
  /** Throws `UnreadablePage`, or the signal's reason once it is aborted. */
  fetch(url: string): Promise<FetchedPage>;
  /** The sitemaps named in the robots.txt of this URL's origin. */
  sitemapsOf(url: string): Promise<string[]>;
}

/** Keeps robots.txt for as long as it lives, so make one for each build. The HTTP client loads on first use. */
export function createFetcher(options: FetcherOptions): Fetcher {
  let loading: Promise<Fetcher> | undefined;
  const load = (): Promise<Fetcher> => {
    loading ??= import("./web-fetcher.ts").then(({ WebFetcher }) => new WebFetcher(options));
    return loading;
  };
  return {
    fetch: async (url) => (await load()).fetch(url),
    sitemapsOf: async (url) => (await load()).sitemapsOf(url),
  };
}
