import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { collectDocs } from "./collect-docs.ts";

const NAMES = [
  "../src/shown.rs",
  "../src/untracked.rs",
  "../.hidden/key.rs",
  "../src/link.rs",
  "../../above.rs",
  "own.rs",
];

function project() {
  const top = mkdtempSync(join(tmpdir(), "reach-"));
  onTestFinished(() => rmSync(top, { recursive: true }));
  const root = join(top, "project");
  for (const [path, text] of Object.entries({
    "docs/a.md": NAMES.map((name) => `{{#include ${name}}}`).join("\n"),
    "docs/own.rs": "own();",
    "src/shown.rs": "shown();",
    "src/untracked.rs": "SECRET",
    ".hidden/key.rs": "SECRET",
    "../above.rs": "SECRET",
  })) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  symlinkSync("../../above.rs", join(root, "src/link.rs"));
  return root;
}

test("an include reaches what git tracks, after links and never hidden, and is listed", async () => {
  const root = project();
  execFileSync("sh", ["-c", "git init -q && git add docs .hidden src/shown.rs src/link.rs"], { cwd: root });
  const { files, includes } = await collectDocs(join(root, "docs"));

  expect(files[0].bytes.toString()).toMatch(/^shown\(\);.*own\(\);$/s);
  expect(files[0].bytes.toString()).not.toContain("SECRET");
  expect(includes).toMatchObject({ resolved: 2, outside: ["../src/shown.rs"], unresolved: { length: 4 } });
});

test.for([
  ["no repository", "true"],
  ["a repository that does not track the docs", "git init -q && git add src"],
])("with %s, it reaches only the folder", async ([, setUp]) => {
  const root = project();
  execFileSync("sh", ["-c", setUp], { cwd: root });
  expect((await collectDocs(join(root, "docs"))).includes).toMatchObject({ resolved: 1, outside: [] });
});
