import { parentPort } from "node:worker_threads";
import { Refusal } from "../outline.ts";

/** Each library is loaded when its first file comes. */
const CONVERTERS = {
  pdf: async (bytes: Uint8Array) => (await import("./pdf.ts")).pagesOfPdf(bytes),
  docx: async (bytes: Uint8Array) => (await import("./docx.ts")).htmlOfDocx(bytes),
  man: async (text: string) => (await import("./pandoc.ts")).htmlOfManPage(text),
  asciidoc: async (text: string) => (await import("./asciidoc.ts")).htmlOfAsciidoc(text),
  openapi: async (text: string) => (await import("./openapi.ts")).markdownOfOpenapi(text),
};

export type Converters = typeof CONVERTERS;
export type Answer = { converted: unknown } | { refusal: string };

parentPort?.on("message", async ({ format, input }: { format: keyof Converters; input: never }) => {
  const answer: Answer = await CONVERTERS[format](input).then(
    (converted) => ({ converted }),
    (error: unknown) => {
      if (error instanceof Refusal) return { refusal: error.message };
      throw error;
    },
  );
  parentPort?.postMessage(answer);
});
