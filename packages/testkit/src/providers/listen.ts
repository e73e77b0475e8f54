import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import {
  createServer as createHttp2Server,
  createSecureServer,
  type Http2ServerRequest,
  type Http2ServerResponse,
} from "node:http2";
import type { AddressInfo, Socket } from "node:net";
import { text } from "node:stream/consumers";
import type { HttpReply, HttpRequest } from "./dialect.ts";
import type { StandInOptions } from "./stand-in.ts";

/** Resolves to undefined to drop the connection. `gone` settles when the client leaves. */
export type Handler = (request: HttpRequest, gone: Promise<void>) => Promise<HttpReply | undefined>;

/** Serves JSON on a free loopback port. With `http2` and no `tls` it speaks nothing older. */
export async function listen(
  { http2, tls }: { http2: boolean; tls: StandInOptions["tls"] },
  handle: Handler,
): Promise<{ origin: string; close(): Promise<void> }> {
  const serve = async (
    request: IncomingMessage | Http2ServerRequest,
    response: ServerResponse | Http2ServerResponse,
  ): Promise<void> => {
    const gone = new Promise<void>((resolve) => response.once("close", resolve));
    const body = await text(request).catch(() => undefined);
    if (body === undefined) return;
    const { method = "", url: path = "", headers } = request;
    const reply = await handle({ method, path, headers, body: parseJson(body) }, gone);
    if (!reply) return void response.destroy();
    response.statusCode = reply.status;
    for (const [name, value] of Object.entries({ "content-type": "application/json", ...reply.headers })) {
      response.setHeader(name, value);
    }
    response.end(JSON.stringify(reply.body));
  };

  const server = tls
    ? createSecureServer({ ...tls, allowHTTP1: true }, serve)
    : http2
      ? createHttp2Server(serve)
      : createServer({ keepAliveTimeout: 60_000 }, serve);
  const sockets = new Set<Socket>();
  server.on("connection", (socket: Socket) => {
    sockets.add(socket);
    socket.once("close", () => sockets.delete(socket));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    origin: `${tls ? "https" : "http"}://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        for (const socket of sockets) socket.destroy();
      }),
  };
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
