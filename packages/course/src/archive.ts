import { buffer, text } from "node:stream/consumers";
import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import { extract, pack } from "tar-stream";
import type { CourseFiles } from "./folder/format.ts";

const MAX_UNPACKED_BYTES = 200_000_000;

/** A gzipped tar of the course folder's contents, inside a folder named `top` if that is given. */
export async function packCourse(files: CourseFiles, top?: string): Promise<Buffer> {
  const tar = pack();
  for (const [name, content] of files) tar.entry({ name: top ? `${top}/${name}` : name }, content);
  tar.finalize();
  return promisify(gzip)(await buffer(tar));
}

export async function unpackCourse(archive: Uint8Array): Promise<CourseFiles> {
  const tar = extract();
  tar.end(await promisify(gunzip)(archive, { maxOutputLength: MAX_UNPACKED_BYTES }));
  const files: CourseFiles = new Map();
  for await (const entry of tar) {
    const content = await text(entry);
    if (entry.header.type === "file") files.set(entry.header.name, content);
  }
  return files;
}
