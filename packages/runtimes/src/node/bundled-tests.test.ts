import { expect, test } from "vitest";
import { importsLoosely } from "./bundled-tests.ts";

const files = ["add.ts", "index.js", "lib/index.ts", "rates.json"].map((path) => ({ path, content: "" }));

test.each([
  ["./add", true],
  ["./add.js", true],
  ["./lib", true],
  ["./lib/", true],
  [".", true],
  ["./rates", true],
  ["./add.ts", false],
  ["./lib/index.ts", false],
  ["./written-by-the-test.ts", false],
])("whether an import of %s needs a bundler", (name, expected) => {
  expect(importsLoosely([{ path: "a.test.ts", content: `import { a } from "${name}";` }], files)).toBe(expected);
});
