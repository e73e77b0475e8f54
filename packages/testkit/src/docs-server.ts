import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, type IncomingHttpHeaders, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join, posix } from "node:path";
import { unescape as decodePath } from "node:querystring";

/** A body, served with the content type of its path, or a handler for anything else. */
export type DocsRoute = string | Buffer | RequestListener;

export interface DocsServer {
  /** The origin, with no slash at the end. */
  url: string;
  /** `127.0.0.1:PORT`, for a fetcher's `allowedHosts`. */
  host: string;
  /** By path. A test may change them while the server runs. */
  routes: Record<string, DocsRoute>;
  requests: { path: string; headers: IncomingHttpHeaders }[];
  close(): Promise<void>;
}

const CONTENT_TYPES: Record<string, string> = {
  "": "text/html",
  ".html": "text/html",
  ".md": "text/markdown",
  ".txt": "text/plain",
  ".xml": "application/xml",
  ".pdf": "application/pdf",
};

/** Serves docs on a free loopback port: the given routes, then the files of `folder`, and 404 for the rest. */
export async function startDocsServer(site: {
  routes?: Record<string, DocsRoute>;
  folder?: string;
}): Promise<DocsServer> {
  const { routes = {}, folder } = site;
  const requests: DocsServer["requests"] = [];
  const server = createServer(async (request, response) => {
    const path = posix.normalize(decodePath(request.url?.split("?")[0] ?? "/"));
    requests.push({ path, headers: request.headers });
    const file = path.endsWith("/") ? `${path}index.html` : path;
    const route = routes[path] ?? (folder && (await readFile(join(folder, file)).catch(() => undefined)));
    if (typeof route === "function") route(request, response);
    else if (route === undefined) response.writeHead(404).end("Not found");
    else
      response
        .writeHead(200, { "content-type": CONTENT_TYPES[extname(file)] ?? "application/octet-stream" })
        .end(route);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const close = async (): Promise<void> => {
    server.close().closeAllConnections();
    await once(server, "close");
  };
  return { url: `http://${host}`, host, routes, requests, close };
}

export function redirectTo(location: string): RequestListener {
  return (_request, response) => response.writeHead(302, { location }).end();
}

/** A fetcher's clock that jumps to the end of each wait. */
export function jumpingClock(): { now(): number; sleep(ms: number): Promise<void> } {
  let now = 0;
  return {
    now: () => now,
    async sleep(ms) {
      const until = now + ms;
      await new Promise(setImmediate);
      now = Math.max(now, until);
    },
  };
}
