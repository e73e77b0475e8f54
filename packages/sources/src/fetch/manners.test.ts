import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { constants, createSecureServer } from "node:http2";
import { connect } from "node:net";
import { getCACertificates, setDefaultCACertificates } from "node:tls";
import { expect, onTestFinished, test } from "vitest";
import { jumpingClock, redirectTo, startDocsServer } from "../../../testkit/src/docs-server.ts";
import { crawlDocs, createFetcher } from "../index.ts";

async function serve(routes) {
  const server = await startDocsServer({ routes });
  onTestFinished(server.close);
  return server;
}

async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return `127.0.0.1:${server.address().port}`;
}

test("a site that answers 429 is waited for, and none of its pages is lost", async () => {
  const clock = jumpingClock();
  const paths = Array.from({ length: 60 }, (_, n) => `/p${n}`);
  const body = `<p>It boils.</p>${paths.map((path) => `<a href="${path}">go</a>`).join("")}`;
  let [served, closedUntil, tooSoon] = [0, 0, 0];
  const limited = (_, response) => {
    if (clock.now() < closedUntil) tooSoon++;
    else if (++served % 25 === 0) closedUntil = clock.now() + 30_000;
    if (clock.now() < closedUntil) response.writeHead(429, { "retry-after": "30" }).end();
    else response.writeHead(200, { "content-type": "text/html" }).end(body);
  };
  const { url, host } = await serve(Object.fromEntries(["/", ...paths].map((path) => [path, limited])));
  const fetcher = createFetcher({ allowedHosts: [host], clock });

  expect((await crawlDocs(url, { fetcher, query: "", maxPages: 100 })).pages).toHaveLength(61);
  expect(tooSoon, "only those that were already under way").toBeLessThanOrEqual(6);
});

test("a public host gets fewer than four requests a second, and is told how to reach the operator", async () => {
  const clock = jumpingClock();
  const { url, requests } = await serve({ "/a": "A" });
  const env = { LEARN_CONTACT: "ops@example.com" };
  const fetcher = createFetcher({ allowedHosts: [], isPublicAddress: () => true, clock, env });
  await Promise.all(Array.from({ length: 20 }, () => fetcher.fetch(`${url}/a`)));

  expect(clock.now()).toBeGreaterThan(20 * 250);
  expect(requests[0].headers["user-agent"]).toMatch(/^Coursewright .*\+ops@example.com/);
});

test("an HTTP/2 stream that is reset is tried again", async () => {
  const args = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout - -subj /CN=docs -addext";
  const pem = execFileSync("openssl", [...args.split(" "), "subjectAltName=IP:127.0.0.1"], {
    stdio: "pipe",
  }).toString();
  const trusted = getCACertificates();
  setDefaultCACertificates([pem.slice(pem.indexOf("-----BEGIN CERTIFICATE"))]);
  onTestFinished(() => setDefaultCACertificates(trusted));
  const resets = [constants.NGHTTP2_INTERNAL_ERROR, constants.NGHTTP2_CANCEL];
  const server = createSecureServer({ key: pem, cert: pem }).on("stream", (stream, headers) => {
    stream.on("error", () => {});
    if (headers[":path"] === "/a" && resets.length > 0) return stream.close(resets.pop());
    stream.respond({ ":status": 200 });
    stream.end("A");
  });
  const host = await listen(server);
  const fetcher = createFetcher({ allowedHosts: [host], clock: jumpingClock() });

  expect((await fetcher.fetch(`https://${host}/a`)).bytes.toString()).toBe("A");
  expect(resets).toEqual([]);
});

test("a proxy is used unless NO_PROXY names the host, and is never asked for a private address that was not allowed", async () => {
  const inner = await serve({ "/": "secret" });
  const site = await serve({ "/a": "A", "/away": redirectTo(inner.url) });
  const asked = [];
  const proxy = createServer((incoming, response) => {
    asked.push(new URL(incoming.url).host);
    request(incoming.url, (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers))).end();
  }).on("connect", ({ url }, socket) => {
    asked.push(url);
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    socket.pipe(connect(Number(url.split(":")[1]), "127.0.0.1")).pipe(socket);
  });
  const env = { HTTP_PROXY: await listen(proxy) };
  const fetcherWith = (more) => createFetcher({ allowedHosts: [site.host], env: { ...env, ...more } });

  await fetcherWith({ NO_PROXY: "127.0.0.1" }).fetch(`${site.url}/a`);
  expect(asked).toEqual([]);
  expect((await fetcherWith().fetch(`${site.url}/a`)).bytes.toString()).toBe("A");
  for (const url of [`${site.url}/away`, inner.url.replace("127.0.0.1", "localhost")]) {
    await expect(fetcherWith().fetch(url)).rejects.toThrow("private address");
  }
  expect([...new Set(asked)]).toEqual([site.host]);
  expect(inner.requests).toEqual([]);
});
