import { gzipSync } from "node:zlib";
import { pageMarkdown, readPage } from "@coursewright/sources";
import { convert } from "pandoc-wasm";
import { expect, test } from "vitest";

const textOf = async (source, bytes) => pageMarkdown(await readPage({ source, bytes }));
const MAN = ".TH KETTLE 1\n.SH OPTIONS\n.TP\n.B \\-\\-heat\nSets how hot it gets.\n";

test.for([
  ["kettle.1", Buffer.from(MAN)],
  ["kettle.1.gz", gzipSync(MAN.replaceAll("\n", "\r\n"))],
])("the man page %s is read", async ([name, bytes]) => {
  expect(await textOf(name, bytes)).toMatch(/# OPTIONS.*--heat.*Sets how hot it gets/s);
});

test("a Word file keeps its headings, tables and code", async () => {
  const markdown = "# Tea\n\n| Leaf | Heat |\n|---|---|\n| Green | 80 |\n\n```\nif hot:\n    brew()\n```\n";
  const { files } = await convert({ from: "markdown", to: "docx", "output-file": "a.docx" }, markdown, {});
  const text = await textOf("a.docx", Buffer.from(await files["a.docx"].arrayBuffer()));
  expect(text).toMatch(/# Tea.*Green \| 80.*if hot:\n {4}brew\(\)/s);
});

test("a file that only has a Word file's name says so", async () => {
  await expect(textOf("a.docx", Buffer.from("words"))).rejects.toThrow("not a valid Word file");
});
