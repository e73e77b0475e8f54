import type { RequestListener, ServerResponse } from "node:http";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test, vi } from "vitest";
import { type DocsRoute, jumpingClock, redirectTo, startDocsServer } from "../../../testkit/src/docs-server.ts";
import { type CachedPage, createFetcher, type FetcherOptions } from "./fetcher.ts";
import { isPublicAddress } from "./is-public-address.ts";

async function site(routes: Record<string, DocsRoute>, options: Partial<FetcherOptions> = {}) {
  const server = await startDocsServer({ routes });
  onTestFinished(server.close);
  const fetcher = createFetcher({
    allowedHosts: [server.host],
    clock: jumpingClock(),
    ...options,
    limits: { backOffMs: 1, ...options.limits },
  });
  const get = async (path: string): Promise<string> => (await fetcher.fetch(server.url + path)).bytes.toString();
  const hits = (path: string): number => server.requests.filter((request) => request.path === path).length;
  return { ...server, fetcher, get, hits };
}
const status =
  (code: number): RequestListener =>
  (_, response) =>
    response.writeHead(code).end();

test("the classifier passes only ordinary internet addresses", () => {
  const others = `127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.169.254 100.64.0.1 224.0.0.1 255.255.255.255
    :: ::1 ::7f00:1 fe80::1 fd00::1 ::ffff:10.0.0.1 64:ff9b::a00:1 2002:a00:1:: nonsense`.split(/\s+/);
  expect([...others, "8.8.8.8", "2606:4700::1"].filter(isPublicAddress)).toEqual(["8.8.8.8", "2606:4700::1"]);
});

test.for(["127.0.0.1", "localhost", "2130706433", "[::ffff:127.0.0.1]"])(
  "%s is refused, also after a redirect",
  async (name) => {
    const inner = await site({ "/": "secret" });
    const target = inner.url.replace("127.0.0.1", name);
    const outer = await site({ "/away": redirectTo(target) });
    await expect(outer.fetcher.fetch(target)).rejects.toThrow("is a private address that was not allowed");
    await expect(outer.get("/away")).rejects.toThrow("is a private address that was not allowed");
    expect(inner.requests).toEqual([]);
  },
);

test("a redirect is followed and gives the final URL, but not in circles or to another scheme", async () => {
  const { url, fetcher, get } = await site({
    "/a": redirectTo("b#top"),
    "/b": "B",
    "/loop": redirectTo("/loop"),
    "/data": redirectTo("data:,x"),
  });
  expect(await fetcher.fetch(`${url}/a`)).toMatchObject({ source: `${url}/b`, contentType: "text/html" });
  await expect(get("/loop")).rejects.toThrow("limit of 8 redirects");
  await expect(get("/data")).rejects.toThrow("only http and https");
});

test("a password in a URL is neither sent nor repeated", async () => {
  const { host, fetcher, requests } = await site({});
  await expect(fetcher.fetch(`http://me:dummy@${host}/`)).rejects.toMatchObject({ source: `http://${host}/` });
  expect(requests).toEqual([]);
});

test("robots.txt is read once and obeyed on every hop, and one that fails forbids everything", async () => {
  const { get, hits } = await site({
    "/robots.txt": "User-agent: *\nDisallow: /staff",
    "/a": "A",
    "/b": redirectTo("/staff"),
  });
  expect(await get("/a")).toBe("A");
  await expect(get("/b")).rejects.toThrow("robots.txt forbids");
  expect([hits("/robots.txt"), hits("/staff")]).toEqual([1, 0]);
  await expect((await site({ "/robots.txt": status(500), "/a": "A" })).get("/a")).rejects.toThrow(
    "500 when asked for robots.txt",
  );
});

test("faults that may pass are tried again, twice at most", async () => {
  const answers: RequestListener[] = [
    status(503),
    ({ socket }) => socket.destroy(),
    (_, response) => response.end("up"),
  ];
  const { get, hits } = await site({ "/flaky": (...call) => answers.shift()?.(...call), "/down": status(502) });
  expect(await get("/flaky")).toBe("up");
  await expect(get("/down")).rejects.toThrow("answered 502");
  await expect(get("/gone")).rejects.toThrow("answered 404");
  expect([hits("/down"), hits("/gone")]).toEqual([3, 1]);
});

test("an endless page and a compression bomb are refused at the size limit", async () => {
  const pour = (response: ServerResponse): unknown =>
    response.write(Buffer.alloc(2 ** 16), (error) => error || setImmediate(pour, response));
  const { get } = await site({
    "/endless": (_, response) => pour(response),
    "/bomb": (_, response) =>
      response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync(Buffer.alloc(2 ** 24))),
  });
  await expect(get("/endless")).rejects.toThrow("over the limit of 10 MB");
  await expect(get("/bomb")).rejects.toThrow("over the limit of 10 MB");
});

test("a page that never ends is refused at the time limit", async () => {
  const { get } = await site({ "/drip": (_, response) => response.write("x") }, { limits: { timeMs: 300 } });
  await expect(get("/drip")).rejects.toThrow("over the limit of 0.3 s");
});

test("an abort ends the work, and is not a page's fault", async () => {
  const stop = new AbortController();
  const { get } = await site({ "/a": () => stop.abort(new Error("Stopped")) }, { signal: stop.signal });
  await expect(get("/a")).rejects.toMatchObject({ name: "Error", message: "Stopped" });
});

test("one host has four requests under way at most", async () => {
  const held: ServerResponse[] = [];
  const { get, routes, hits } = await site({ "/a": (_, response) => held.push(response) });
  const all = Promise.all(Array.from({ length: 10 }, () => get("/a")));
  await vi.waitUntil(() => held.length >= 4, { timeout: 30_000 });
  await (await site({ "/other": "another host is not held up" })).get("/other");
  expect(hits("/a")).toBe(4);
  routes["/a"] = "A";
  for (const response of held) response.end("A");
  expect((await all).join("")).toBe("AAAAAAAAAA");
});

test("only public pages are cached, and each use is revalidated", async () => {
  const stored = new Map<string, CachedPage>();
  const cache = {
    get: async (url: string) => stored.get(url),
    put: async (url: string, page: CachedPage) => void stored.set(url, page),
  };
  let etag = '"one"';
  const page: RequestListener = ({ headers }, response) =>
    headers["if-none-match"] === etag ? response.writeHead(304).end() : response.writeHead(200, { etag }).end(etag);
  await (await site({ "/a": page }, { cache })).get("/a");
  expect(stored.size).toBe(0);

  const { get, requests } = await site({ "/a": page }, { cache, allowedHosts: [], isPublicAddress: () => true });
  expect([await get("/a"), await get("/a")]).toEqual(['"one"', '"one"']);
  expect(requests.at(-1)?.headers["if-none-match"]).toBe('"one"');
  etag = '"two"';
  expect(await get("/a")).toBe('"two"');
});
