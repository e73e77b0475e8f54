import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";

const root = join(import.meta.dirname, "..");

const REFUSED = {
  "services/teacher/src/a.ts": "@coursewright/reviewer",
  "services/teacher/src/b.ts": "../../reviewer/src/service.ts",
  "services/meter/src/a.ts": "pg",
  "services/intake/src/a.ts": "nats",
  "services/researcher/src/a.ts": "@google/genai",
  "services/sandbox/src/a.ts": "dockerode",
  "packages/platform/src/a.ts": "@coursewright/models",
  "packages/exercises/src/a.ts": "@aws-sdk/client-bedrock-runtime",
  "apps/cli/src/take/a.ts": "@coursewright/teacher",
};
const ALLOWED = {
  "packages/platform/src/b.ts": "pg",
  "packages/models/src/a.ts": "@google/genai",
  "packages/isolation/src/b.ts": "dockerode",
  "apps/cli/src/serve/a.ts": "@coursewright/teacher",
};

test("the linter holds the import boundaries", () => {
  const folder = mkdtempSync(join(tmpdir(), "boundaries-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  copyFileSync(join(root, "biome.json"), join(folder, "biome.json"));
  for (const [path, name] of Object.entries({ ...REFUSED, ...ALLOWED })) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), `import "${name}";\n`);
  }
  const args = ["lint", "--vcs-enabled=false", "--only=style/noRestrictedImports", "--reporter=github", "."];
  const { stdout } = spawnSync(join(root, "node_modules/.bin/biome"), args, { cwd: folder, encoding: "utf8" });

  const faulted = [...stdout.matchAll(/file=([^,]+)/g)].map(([, path]) => path.replace(/.*boundaries-\w+\//, ""));
  expect(faulted.sort()).toEqual(Object.keys(REFUSED).sort());
});
