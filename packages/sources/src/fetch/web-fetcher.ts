import { type ProxySettings, proxySettings } from "@coursewright/contracts";
import pLimit, { type LimitFunction } from "p-limit";
import robotsParser from "robots-parser";
import { isWeb } from "../format.ts";
import { Refusal } from "../read/outline.ts";
import { UnreadablePage } from "../unreadable-page.ts";
import { type Answer, exchange } from "./exchange.ts";
import { FETCH_LIMITS, type FetchedPage, type Fetcher, type FetcherOptions, type FetchLimits } from "./fetcher.ts";
import { HostConnection } from "./host-connection.ts";
import { isPublicAddress } from "./is-public-address.ts";
import { paceOf, REAL_CLOCK } from "./pace.ts";
import { AGENT, userAgent } from "./user-agent.ts";

// The package is CommonJS, and its types declare a default export that it does not have.
const parseRobots = robotsParser as unknown as typeof robotsParser.default;
type Robots = ReturnType<typeof parseRobots>;

interface Origin {
  connection: HostConnection;
  queue: LimitFunction;
  robots?: Promise<Robots>;
}

const HEADERS = {
  accept: "text/html, text/markdown;q=0.9, */*;q=0.8",
  "accept-language": "en, *;q=0.5",
};
const REDIRECT_STATUS = new Set([301, 302, 303, 307, 308]);
const MAX_ROBOTS_BYTES = 512 * 1024;

export class WebFetcher implements Fetcher {
  readonly #options: FetcherOptions;
  readonly #limits: FetchLimits;
  readonly #headers: Record<string, string>;
  readonly #proxy: ProxySettings | undefined;
  readonly #origins = new Map<string, Origin>();

  constructor(options: FetcherOptions) {
    this.#options = options;
    this.#limits = { ...FETCH_LIMITS, ...options.limits };
    this.#headers = { ...HEADERS, "user-agent": userAgent(options.env ?? {}) };
    this.#proxy = proxySettings(options.env ?? {});
  }

  async fetch(address: string): Promise<FetchedPage> {
    try {
      const { url, answer } = await this.#follow(this.#parse(address), async (hop) => {
        if ((await this.#robotsOf(hop)).isDisallowed(hop.href, AGENT))
          throw new Refusal("robots.txt forbids reading it");
        return this.#revalidate(hop);
      });
      if (answer.status >= 300) throw new Refusal(`the server answered ${answer.status}`);
      const contentType = answer.headers.get("content-type") ?? undefined;
      return {
        source: url.href,
        bytes: answer.bytes,
        contentType,
        isPrivate: this.#originOf(url).connection.isPrivate,
      };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      throw new UnreadablePage(address.replace(/\/\/[^/]*@/, "//").slice(0, this.#limits.urlLength), error.message);
    }
  }

  async sitemapsOf(address: string): Promise<string[]> {
    try {
      return (await this.#robotsOf(this.#parse(address))).getSitemaps();
    } catch (error) {
      if (error instanceof Refusal) return [];
      throw error;
    }
  }

  #parse(address: string): URL {
    const { urlLength } = this.#limits;
    if (address.length > urlLength) throw new Refusal(`its URL is over the limit of ${urlLength} characters`);
    if (!isWeb(address)) throw new Refusal(`only http and https URLs are fetched`);
    const url = new URL(address);
    if (url.username || url.password) throw new Refusal("a URL with a user name or password is not fetched");
    url.hash = "";
    return url;
  }

  async #follow(first: URL, get: (url: URL) => Promise<Answer>): Promise<{ url: URL; answer: Answer }> {
    let url = first;
    for (let hops = 0; hops <= this.#limits.redirects; hops++) {
      const answer = await get(url);
      const location = REDIRECT_STATUS.has(answer.status) ? answer.headers.get("location") : null;
      if (!location) return { url, answer };
      url = this.#parse(URL.parse(location, url.href)?.href ?? "");
    }
    throw new Refusal(`it is over the limit of ${this.#limits.redirects} redirects`);
  }

  /** A cached page is used only when the server has just said that it is current. */
  async #revalidate(url: URL): Promise<Answer> {
    const { connection } = this.#originOf(url);
    const { cache } = this.#options;
    const cached = connection.isPrivate ? undefined : await cache?.get(url.href);
    const answer = await this.#get(url, {
      ...(cached?.etag && { "if-none-match": cached.etag }),
      ...(cached?.lastModified && { "if-modified-since": cached.lastModified }),
    });
    const { status, headers, bytes } = answer;
    if (cached && status === 304) {
      return { status: 200, bytes: cached.bytes, headers: new Map([["content-type", cached.contentType]]) };
    }
    const [etag = null, lastModified = null] = [headers.get("etag"), headers.get("last-modified")];
    const shareable = !connection.isPrivate && !/no-store|private/i.test(headers.get("cache-control") ?? "");
    if (status === 200 && shareable && (etag || lastModified)) {
      await cache?.put(url.href, { bytes, contentType: headers.get("content-type") ?? null, etag, lastModified });
    }
    return answer;
  }

  #get(url: URL, headers: Record<string, string> = {}): Promise<Answer> {
    const { connection, queue } = this.#originOf(url);
    const { signal, clock = REAL_CLOCK } = this.#options;
    const request = { url, headers: { ...this.#headers, ...headers }, limits: this.#limits, signal };
    return queue(() => exchange(connection, paceOf(url.origin, clock), request));
  }

  /** As RFC 9309 has it: a missing robots.txt allows everything, and one that fails allows nothing. */
  #robotsOf(url: URL): Promise<Robots> {
    const origin = this.#originOf(url);
    const location = new URL("/robots.txt", url);
    origin.robots ??= this.#follow(location, (hop) => this.#get(hop)).then(({ answer }) => {
      if (answer.status >= 500 || answer.status === 429)
        throw new Refusal(`the server answered ${answer.status} when asked for robots.txt`);
      return parseRobots(location.href, answer.bytes.toString("utf8", 0, MAX_ROBOTS_BYTES));
    });
    return origin.robots;
  }

  #originOf(url: URL): Origin {
    const known = this.#origins.get(url.origin);
    if (known) return known;
    const names = [url.host, `${url.hostname}:${url.port || (url.protocol === "https:" ? 443 : 80)}`];
    const allowed = this.#options.allowedHosts.some((host) => names.includes(host.toLowerCase()));
    const isPublic = this.#options.isPublicAddress ?? isPublicAddress;
    const connection = new HostConnection(url, { allowed, isPublic, proxy: this.#proxy });
    const origin = { connection, queue: pLimit(this.#limits.concurrency) };
    this.#origins.set(url.origin, origin);
    return origin;
  }
}
