import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { UsageError } from "@coursewright/contracts";
import { expect, onTestFinished, test } from "vitest";
import { collectDocs, DOCS_LIMITS, packageAround } from "../collect.ts";

function folderWith(files: Record<string, string>): string {
  const root = mkdtempSync(join(tmpdir(), "docs-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  return root;
}

test("a folder gives its docs in order, without hidden folders, packages or assets", async () => {
  const root = folderWith({
    "docs/z.md": "z",
    "docs/a b/First Steps.MD": "a",
    "docs/.git/notes.md": "hidden",
    "docs/node_modules/x/README.md": "package",
    "docs/logo.png": "image",
    "docs/blank.md": "",
    "secret.md": "outside",
  });
  symlinkSync("../secret.md", join(root, "docs/out.md"));
  symlinkSync("z.md", join(root, "docs/alias.md"));
  symlinkSync(".", join(root, "docs/loop"));
  symlinkSync("gone.md", join(root, "docs/broken.md"));
  const { name, files, skipped } = await collectDocs(join(root, "docs"));
  expect(name).toBe("docs");
  expect(files.map(({ path, bytes }) => `${path}=${bytes}`)).toEqual(["a b/First Steps.MD=a", "alias.md=z", "z.md=z"]);
  expect(skipped.map(({ source, reason }) => `${source}: ${reason}`)).toEqual([
    ".git/: it is hidden",
    "blank.md: it is empty",
    "broken.md: it does not exist",
    "logo.png: it is not in a format that is read",
    "loop: it is a link to a folder, which is read by its own name",
    "node_modules/: it holds installed packages",
    "out.md: it is a link that leads outside the folder",
  ]);
});

test("one file is known by its name", async () => {
  const { files } = await collectDocs(join(folderWith({ "in/guide.rst": "text" }), "in/guide.rst"));
  expect(files.map(({ path }) => path)).toEqual(["guide.rst"]);
});

test.for([
  ["missing", {}, /does not exist/],
  ["images", {}, /holds no readable docs/],
  ["docs", { files: 1 }, /limit of 1 docs files/],
  ["docs", { totalBytes: 5 }, /limit of .* MB of docs/],
  ["docs", { entries: 1 }, /limit of 1 files and folders/],
  ["docs", { fileBytes: 2 }, /no readable docs \(a\.md: it is over the limit/],
] as const)("%s with limits %j is a usage error", async ([path, limits, message]) => {
  const root = folderWith({ "docs/a.md": "aaaa", "docs/b.md": "bbbb", "images/a.png": "x" });
  const collecting = collectDocs(join(root, path), { ...DOCS_LIMITS, ...limits });
  await expect(collecting).rejects.toThrow(UsageError);
  await expect(collecting).rejects.toThrow(message);
});

test("only docs directly inside an installed package get its version", async () => {
  const manifest = '{"name":"@acme/kettle","version":"2.1.0"}';
  const root = folderWith({ "node_modules/@acme/kettle/package.json": manifest, "checkout/package.json": manifest });
  expect(await packageAround(join(root, "node_modules/@acme/kettle/docs/"))).toEqual({
    name: "@acme/kettle",
    version: "2.1.0",
  });
  expect(await packageAround(join(root, "node_modules/@acme/kettle/docs/deep"))).toBeNull();
  expect(await packageAround(join(root, "checkout/docs"))).toBeNull();
});
