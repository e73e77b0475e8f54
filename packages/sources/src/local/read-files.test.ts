import { expect, test } from "vitest";
import { readFiles } from "./read-files.ts";
import { readUpload } from "./read-upload.ts";

async function read(texts, options) {
  const files = Object.entries(texts).map(([path, text]) => ({ path, bytes: Buffer.from(text) }));
  const { pages, skipped } = await readFiles({ name: "docs", files }, options);
  return { read: pages.map(({ source }) => source.slice(5)), skipped: skipped.map(({ source }) => source.slice(5)) };
}
const manuals = (...folders) =>
  Object.fromEntries(
    folders.flatMap((folder) => ["fill", "pour"].map((name) => [`${folder}/${name}.md`, `To ${name} in ${folder}.`])),
  );

test("a folder gives one version: the newest, the one named, and any page that a course cites", async () => {
  const docs = manuals("v1.9", "v1.10");
  expect(await read(docs)).toEqual({ read: ["v1.10/fill.md", "v1.10/pour.md"], skipped: ["v1.9/"] });
  expect((await read(docs, { version: "1.9" })).read).toEqual(["v1.9/fill.md", "v1.9/pour.md"]);
  expect((await read(docs, { cited: ["docs/v1.9/fill.md"] })).read).toContain("v1.9/fill.md");
});

test("and one language, though folders that only look like languages or versions are all read", async () => {
  expect(await read(manuals("de", "en"))).toEqual({ read: ["en/fill.md", "en/pour.md"], skipped: ["de/"] });
  expect((await read({ "cs/linq.md": "Query.", "js/dom.md": "Select." })).skipped).toEqual([]);
  expect((await read(manuals("1", "2"))).skipped).toEqual([]);
});

test("and one copy of a page that comes in two formats", async () => {
  const words = "The log lists each commit that can be reached from the one that is named, the newest first.";
  const docs = {
    "log.html": `<h1>Log</h1><p>${words}</p>`,
    "log.txt": `Log\n===\n\n${words}`,
    "tag.txt": "A tag names.",
  };
  expect(await read(docs)).toEqual({ read: ["log.html", "tag.txt"], skipped: ["log.txt"] });
});

test("an upload's includes are resolved among its own files, and one that is not there is listed", async () => {
  const texts = { "src/a.md": "Fill it: {{#include ../fill.rs}} {{#include gone.rs}}", "fill.rs": "pot.fill();" };
  const files = Object.entries(texts).map(([path, text]) => ({ path, bytes: Buffer.from(text) }));
  const { pages, skipped } = await readUpload({ name: "book", files }, {});
  expect(pages[0].passages[0].text).toContain("pot.fill();");
  expect(skipped).toEqual([{ source: "book/src/a.md", reason: "it includes gone.rs, but it was not found" }]);
});
