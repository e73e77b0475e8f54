import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";

type KeyValues = { key: string; value: Record<string, unknown> }[];

interface WireSpan {
  traceId: string;
  spanId: string;
  parentSpanId?: string;
  name: string;
  status?: { code?: number };
  attributes: KeyValues;
}

export interface CollectedSpan extends Omit<WireSpan, "attributes"> {
  service: unknown;
  /** With those of its resource. */
  attributes: Record<string, unknown>;
}

export interface Collector {
  url: string;
  requests: { path: string | undefined; headers: IncomingHttpHeaders; body: Buffer }[];
  /** Those that came as JSON. */
  spans(): CollectedSpan[];
  close(): Promise<void>;
}

function recordOf(pairs: KeyValues): Record<string, unknown> {
  return Object.fromEntries(pairs.map(({ key, value }) => [key, Object.values(value)[0]]));
}

function spansIn(body: Buffer): CollectedSpan[] {
  const { resourceSpans } = JSON.parse(body.toString()) as {
    resourceSpans: { resource: { attributes: KeyValues }; scopeSpans: { spans: WireSpan[] }[] }[];
  };
  return resourceSpans.flatMap(({ resource, scopeSpans }) =>
    scopeSpans
      .flatMap(({ spans }) => spans)
      .map((span) => {
        const attributes = recordOf([...resource.attributes, ...span.attributes]);
        return { ...span, attributes, service: attributes["service.name"] };
      }),
  );
}

/** Receives OTLP over HTTP on a free loopback port. */
export async function startCollector(): Promise<Collector> {
  const requests: Collector["requests"] = [];
  const server = createServer(async (request, response) => {
    const body = await buffer(request).catch(() => undefined);
    if (body) requests.push({ path: request.url, headers: request.headers, body });
    response.writeHead(request.url === "/v1/traces" ? 200 : 404).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    spans: () =>
      requests.flatMap(({ headers, body }) => (headers["content-type"] === "application/json" ? spansIn(body) : [])),
    async close() {
      server.closeAllConnections();
      await once(server.close(), "close");
    },
  };
}
