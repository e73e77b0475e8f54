import { expect, test } from "vitest";
import { forOwnTools } from "./for-own-tools.ts";

const written = (files) =>
  Object.fromEntries(
    forOwnTools(Object.entries(files).map(([path, content]) => ({ path, content }))).map((file) => [
      file.path,
      file.content,
    ]),
  );
const MANIFEST = '{\n  "private": true\n}\n';

test("npm runs no install script, and pip builds nothing from source", () => {
  expect(written({ "package.json": MANIFEST, "requirements.txt": "six==1.17.0\n" })).toEqual({
    ".npmrc": "ignore-scripts=true\n",
    "requirements.txt": "--only-binary=:all:\nsix==1.17.0\n",
  });
  expect(written({ "main.tf": "" })).toEqual({});
});

test("the learner's own settings stay", () => {
  expect(written({ "package.json": MANIFEST, ".npmrc": "fund=false" })[".npmrc"]).toBe(
    "ignore-scripts=true\nfund=false",
  );
  expect(written({ "package.json": MANIFEST, ".npmrc": "ignore-scripts = false" })).toEqual({});
});

test.for([
  ["module", { "a.js": "export const a = 1;", "a.test.js": 'import { a } from "./a.js";' }],
  [undefined, { "a.js": "module.exports = 1;", "a.test.js": 'const a = require("./a.js");' }],
  [undefined, { "a.js": "module.exports = 1;", "a.test.js": 'import a from "./a.js";' }],
])("the manifest's type is %s for %j", ([type, scripts]) => {
  expect(JSON.parse(written({ "package.json": MANIFEST, ...scripts })["package.json"] ?? MANIFEST).type).toBe(type);
});
