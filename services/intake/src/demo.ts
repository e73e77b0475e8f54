import { readdir, readFile } from "node:fs/promises";
import { dirname, join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { CourseRequest } from "@coursewright/contracts";
import { DEMO_COURSE } from "@coursewright/contracts/demo";
import { collectDocs, packageAround } from "@coursewright/sources/collect";
import type { Upload } from "./gateway/store-upload.ts";

/** A course that can be built with no key. */
export interface Demo {
  request: string;
  load(): Promise<{ body: CourseRequest; docs: Upload[]; recording: Upload }>;
}

/** The demo, with the replies that are recorded in this folder. */
export function demoFrom(recording: string): Demo {
  const { request, lessons, packages } = DEMO_COURSE;
  return {
    request,
    async load() {
      const docs = join(dirname(fileURLToPath(import.meta.resolve("fastify/package.json"))), "docs");
      const docsPackage = await packageAround(docs);
      const paths = (await readdir(recording, { recursive: true })).filter((path) => path.endsWith(".json"));
      const files = await Promise.all(
        paths.map(async (path) => ({ path: path.replaceAll(sep, "/"), bytes: await readFile(join(recording, path)) })),
      );
      const body = CourseRequest.parse({
        ...{ request, lessons, docsPackage, engine: "replay", skipQuestions: true },
        packages: { fastify: docsPackage?.version, ...packages },
      });
      return { body, docs: [await collectDocs(docs)], recording: { name: "recording", files } };
    },
  };
}
