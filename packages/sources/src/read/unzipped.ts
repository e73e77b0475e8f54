import { gunzipSync } from "node:zlib";
import { MAX_PAGE_BYTES, MEGABYTE } from "../format.ts";
import { Refusal } from "./outline.ts";

/** Systems install man pages and other docs gzipped. */
export function unzipped(name: string, bytes: Uint8Array): Uint8Array {
  if (!name.endsWith(".gz")) return bytes;
  try {
    return gunzipSync(bytes, { maxOutputLength: MAX_PAGE_BYTES });
  } catch (error) {
    const limit = `it unpacks to over the limit of ${MAX_PAGE_BYTES / MEGABYTE} MB`;
    throw new Refusal(error instanceof RangeError ? limit : "it is not a valid gzip file");
  }
}
