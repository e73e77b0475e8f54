import { randomBytes } from "node:crypto";
import { pageHtml, webAssets } from "@coursewright/web";
import type { FastifyInstance } from "fastify";
import { z } from "zod";
import { NoContent } from "./api.ts";
import { Problem } from "./problem.ts";
import { bytesOf } from "./serve-openapi.ts";

/** The editor writes its styles into the page, and needs the nonce for that. No script has one. */
function policy(nonce: string): string {
  return [
    "default-src 'none'",
    "script-src 'self'",
    `style-src 'self' 'nonce-${nonce}'`,
    "img-src 'self'",
    "font-src 'self'",
    "connect-src 'self'",
    "worker-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join("; ");
}

/** The browser app. It holds no course and no secret, so it needs no token. */
export function serveWeb(app: FastifyInstance): void {
  const page = { operationId: "getApp", summary: "The browser app", response: { 200: bytesOf("text/html") } };
  app.get("/", { schema: page }, async (_, reply) => {
    const nonce = randomBytes(16).toString("base64");
    return reply
      .type("text/html; charset=utf-8")
      .headers({
        "content-security-policy": policy(nonce),
        "referrer-policy": "no-referrer",
        "cache-control": "no-store",
      })
      .send(pageHtml(nonce));
  });

  const file = {
    operationId: "getAsset",
    summary: "A file of the browser app",
    params: z.object({ name: z.string() }),
    response: { 200: bytesOf("*/*"), 304: NoContent },
  };
  app.get<{ Params: { name: string } }>("/assets/:name", { schema: file }, async ({ params, headers }, reply) => {
    const asset = (await webAssets()).get(params.name);
    if (!asset) throw new Problem(404, "There is no such file.");
    reply.headers({ etag: asset.etag, "cache-control": "no-cache", vary: "accept-encoding" });
    if (headers["if-none-match"] === asset.etag) return reply.code(304).send();
    reply.type(asset.type);
    if (!/\bgzip\b/.test(headers["accept-encoding"] ?? "")) return reply.send(asset.bytes);
    return reply.header("content-encoding", "gzip").send(asset.gzipped);
  });
}
