import { plain, testSandbox } from "@coursewright/testkit/sandbox";
import { expect, test } from "vitest";

const tests = `import assert from "node:assert/strict";
import { test } from "node:test";
import { double } from "./double.ts";
test("one", () => assert.equal(double(1), 2));
test("two", () => assert.equal(double(2), 4));
`;
const variant = (body, quick = false) => ({
  quick,
  files: [
    { path: "double.ts", content: `export function double(n: number): number { ${body} }` },
    { path: "double.test.ts", content: tests },
  ],
});
const solution = variant("return Math.abs(n) * 2;");
const together = (variants) =>
  testSandbox("bubblewrap").session(plain, (session) => session.testTogether([...variants, solution]));

test("variants in one process each get their own result, and one that passes is still compiled", async () => {
  const results = await together([
    variant("return 4;"),
    variant("return 0;", true),
    variant("const s: string = n; return n * 2;"),
    variant("return ("),
  ]);

  expect(
    results.map((result) => result && [result.outcome, ...result.tests.map(({ name, passed }) => `${name} ${passed}`)]),
  ).toEqual([
    ["failed", "one false", "two true"],
    ["failed", "one false"],
    ["type-error", "one true", "two true"],
    undefined,
    ["passed", "one true", "two true"],
  ]);
});

test("a variant's tests find its own files, and the packages, from the current folder", async () => {
  const reads = `${tests}import { readFileSync } from "node:fs";
test("reads", () => assert.ok(readFileSync("node_modules/typescript/bin/tsc") && readFileSync("double.ts", "utf8").includes("abs")));`;
  const reading = ({ files }) => ({ quick: false, files: files.with(1, { path: "double.test.ts", content: reads }) });
  const results = await testSandbox("bubblewrap").session(plain, (session) =>
    session.testTogether([variant("return n * 2;"), solution].map(reading)),
  );
  expect(results.map(({ outcome }) => outcome)).toEqual(["failed", "passed"]);
});

test("a variant that leaves a rejection behind gets no result, and the others keep theirs", async () => {
  const results = await together([
    variant("return 0;"),
    variant('void Promise.reject(new Error("late")); return n * 2;'),
    variant("return 4;"),
  ]);
  expect(results.map((result) => result?.outcome)).toEqual(["failed", undefined, "failed", "passed"]);
});

test.each(["Math.abs = () => 0; return 0;", "process.exit(0);"])(
  "no result counts after a variant that spoils the process: %s",
  async (body) => {
    expect(await together([variant(body), variant("return 0;")])).toEqual([]);
  },
);

test("a test that a variant leaves out has no result, and does not end a quick run", async () => {
  const [result] = await together([{ ...variant("return 4;", true), skip: ["one"] }]);
  expect(result).toMatchObject({ outcome: "passed", tests: [{ name: "two", passed: true }] });
});
