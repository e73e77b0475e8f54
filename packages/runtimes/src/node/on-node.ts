import type { Runtime } from "../runtime.ts";
import { NODE_LANGUAGES } from "./languages.ts";
import { npm } from "./npm.ts";
import { isProjectFile } from "./project-files.ts";

/** What the runtimes for JavaScript and TypeScript share. */
export const ON_NODE = {
  languages: NODE_LANGUAGES,
  tools: [],
  libraries: npm,
  suppliesFile: isProjectFile,
  inShell: `ln -sfn "$PACKAGES/node_modules" "\${HOME%/*}/node_modules"; PATH=$PATH:$PACKAGES/node_modules/.bin`,
  // Without it, `npx tsc` offers to fetch an unrelated package of that name.
  onYourOwn:
    "Before you run `node` or `npx` yourself, get Node 24 or later and run `npm install` in that folder, whose `.npmrc` turns install scripts off.",
} satisfies Partial<Runtime>;

export const NODE_PROBE = `import assert from "node:assert/strict";
import { test } from "node:test";
test("passes", () => assert.equal(1 + 1, 2));
test("fails", () => assert.equal(1 + 1, 3));
`;

export function versionOfPackage(name: string): string {
  return `node -p 'require(process.env.PACKAGES + "/node_modules/${name}/package.json").version'`;
}
