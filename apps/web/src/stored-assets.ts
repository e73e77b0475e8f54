import { readFile } from "node:fs/promises";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import type { Asset } from "./web-assets.ts";

// In the installed package this module takes the place of web-assets.ts, and reads what that one bundled.

type Stored = [name: string, asset: { type: string; etag: string; base64: string }][];

let assets: Map<string, Asset> | undefined;

export async function webAssets(): Promise<Map<string, Asset>> {
  if (assets) return assets;
  const stored: Stored = JSON.parse(await readFile(new URL("./stored-assets.json", import.meta.url), "utf8"));
  const read = new Map<string, Asset>();
  for (const [name, { base64, ...headers }] of stored) {
    const bytes = Buffer.from(base64, "base64");
    read.set(name, { ...headers, bytes, gzipped: await promisify(gzip)(bytes) });
  }
  assets = read;
  return assets;
}
