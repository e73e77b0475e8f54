import type { RunResult } from "@coursewright/contracts";
import { describe, expect, test } from "vitest";
import { PROBE_COMMAND } from "../packages/runtimes/src/typescript/typescript.ts";
import {
  books,
  COUNTER,
  counter,
  DEAR_BOOKS,
  FIRST_DATA_SET,
  type Files,
  HEAD,
  runner,
  runtimeSuite,
} from "./node-runtimes/runtime-suite.ts";

type Outcome = RunResult["outcome"];

const PASSING = `${HEAD}test("passes", () => {});\n`;
const FAILING = `${HEAD}test("fails", () => assert.fail());\n`;
const WRONG_TYPE = 'export const n: number = "one";';

runtimeSuite("bubblewrap");

describe("a quick run", () => {
  const { run } = runner("bubblewrap", "typescript");

  test("stops at the first failure, and does not compile", async () => {
    const files = { "a.test.ts": `${FAILING}test("later", () => {});`, "b.test.ts": `for (;;);`, "a.ts": WRONG_TYPE };
    expect(await run(files, { quick: true })).toMatchObject({
      outcome: "failed",
      tests: [{ name: "fails" }],
      diagnostics: [],
    });
  });

  test.for<[string, Files, Outcome]>([
    ["all is well", { "a.test.ts": PASSING, "b.test.ts": PASSING }, "passed"],
    ["a later file fails", { "a.test.ts": PASSING, "b.test.ts": FAILING }, "failed"],
    ["only a type is wrong", { "a.test.ts": PASSING, "a.ts": WRONG_TYPE }, "type-error"],
    ["the code exits with 0", { "a.test.ts": "process.exit(0);", "b.test.ts": PASSING }, "crashed"],
    ["the code does not parse", { "a.test.ts": `${PASSING}import "./a.ts";`, "a.ts": "const n = (;" }, "syntax-error"],
    [
      "a test imports such code",
      { "a.test.ts": `${HEAD}test("a", async () => { await import("./a.ts"); });`, "a.ts": "const n = (;" },
      "syntax-error",
    ],
  ])("gives the verdict when %s", async ([, files, outcome]) => {
    expect((await run(files, { quick: true })).outcome).toBe(outcome);
  });
});

test("a test can compile a sample with the options that the learner wrote", async () => {
  const { run } = runner("bubblewrap", "typescript");
  const compiles = `${HEAD}import { spawnSync } from "node:child_process"; import { writeFileSync } from "node:fs";
test("refuses an unused local", () => {
  writeFileSync("sample.ts", "const unused = 1; export {};");
  const { stdout } = spawnSync("node", ["node_modules/typescript/bin/tsc", "-p", "tsconfig.app.json"], { encoding: "utf8" });
  assert.match(stdout, /TS6133/);
});`;
  const outcomeWith = async (noUnusedLocals: boolean) => {
    const config = JSON.stringify({ compilerOptions: { noEmit: true, noUnusedLocals }, files: ["sample.ts"] });
    return (await run({ "tsconfig.app.json": config, "a.test.ts": compiles })).outcome;
  };
  expect([await outcomeWith(true), await outcomeWith(false)]).toEqual(["passed", "failed"]);
});

test("a test can change the model, to tell a derived type from a hand-written one", async () => {
  const { run } = runner("bubblewrap", "typescript");
  const follows = `${HEAD}import { spawnSync } from "node:child_process"; import { cpSync, mkdtempSync, writeFileSync } from "node:fs";
test("follows the model", () => {
  const folder = mkdtempSync("probe-");
  cpSync("key.ts", folder + "/key.ts");
  writeFileSync(folder + "/model.ts", "export interface Model { a: 1; b: 2 }");
  writeFileSync(folder + "/probe.ts", 'import type { Key } from "./key.ts"; export const key: Key = "b";');
  assert.equal(spawnSync("node", ${JSON.stringify(PROBE_COMMAND)}.concat(folder + "/probe.ts"), { encoding: "utf8" }).stdout, "");
});`;
  const outcomeWith = async (type: string) => {
    const key = `import type { Model } from "./model.ts"; export type Key = ${type};`;
    return (await run({ "model.ts": "export interface Model { a: 1 }", "key.ts": key, "a.test.ts": follows })).outcome;
  };
  expect([await outcomeWith("keyof Model"), await outcomeWith('"a"')]).toEqual(["passed", "failed"]);
});

describe("JavaScript", () => {
  const { run } = runner("bubblewrap", "javascript");
  const usesOne = `${HEAD}import { one } from "./one.js"; test("one", () => assert.equal(one, 1));`;

  test("may be CommonJS", async () => {
    const result = await run({
      "one.js": "module.exports = 2;",
      "one.test.js": `const assert = require("node:assert/strict");\nrequire("node:test")("one", () => assert.equal(require("./one"), 1));`,
    });
    expect(result.tests).toEqual([{ name: "one", passed: false, message: "Expected: 1\nActual: 2\nAt one.test.js:2" }]);
  });

  test("that does not parse is told where", async () => {
    expect(await run({ "one.js": "\nexport const one = (;", "one.test.mjs": usesOne })).toEqual({
      outcome: "syntax-error",
      tests: [],
      diagnostics: ['one.js:2: Unexpected ";"'],
    });
  });

  test.for<[string, Files, Outcome]>([
    ["an export is missing", { "one.js": "export const two = 2;", "one.test.js": usesOne }, "crashed"],
    ["the code reads bad JSON", { "a.test.js": `${HEAD}test("a", () => JSON.parse("{"));` }, "failed"],
    [
      "a test's import has no extension",
      { "one.js": "export const one = 1;", "a.test.js": usesOne.replace("one.js", "one") },
      "passed",
    ],
    [
      "only the learner's import has none",
      { "one.js": 'export * from "./b";', "b.js": "export const one = 1;", "a.test.js": usesOne },
      "crashed",
    ],
    ["there is no test file", { "one.js": "" }, "no-tests"],
  ])("gives the verdict when %s", async ([, files, outcome]) => {
    expect((await run(files)).outcome).toBe(outcome);
  });
});

describe("tests for Jest and Vitest", () => {
  const { run } = runner("bubblewrap", "javascript");
  const typescript = runner("bubblewrap", "typescript");

  test("have tables, hooks, mocks, timers and callbacks, and each can fail", async () => {
    const { tests } = await run({
      "one.js": "module.exports = { one: require('path').basename('/1') };",
      "a.test.js": `const { one } = require("./one");
let hooks = 0;
beforeEach(() => { hooks++; });
test("ok hook", () => expect([hooks, one]).toEqual([1, "1"]));
describe("group", () => { test.each([[1, 1], [1, 2]])("%i is %i", (a, b) => expect(a).toBe(b)); });
it.each\`
  a | b
  \${1} | \${1}
\`("ok $a", ({ a, b }) => expect(a).toBe(b));
test("ok mocks", () => { const f = jest.fn(); f(1); expect(f).toHaveBeenCalledWith(expect.any(Number)); });
test("ok timers", () => { jest.useFakeTimers(); const f = jest.fn(); setTimeout(f, 9e6); jest.advanceTimersByTime(9e6); jest.useRealTimers(); expect(f).toHaveBeenCalledTimes(1); });
test("late", (done) => { setTimeout(() => done(new Error("Late.")), 1); });
test("rejects", () => expect(Promise.resolve()).rejects.toThrow());
test("counts", () => { expect.assertions(1); });
test.skip("left out", () => {});`,
    });
    expect(
      tests.map(({ name, passed }) => [name, passed]),
      JSON.stringify(tests),
    ).toEqual([
      ["ok hook", true],
      ["group > 1 is 1", true],
      ["group > 1 is 2", false],
      ["ok 1", true],
      ["ok mocks", true],
      ["ok timers", true],
      ["late", false],
      ["rejects", false],
      ["counts", false],
    ]);
  });

  test.for<[string, Outcome]>([
    ["export type Id = number;", "passed"],
    ["export type Id = any;", "type-error"],
    ["export type Id = (;", "syntax-error"],
  ])("that are about types give %j the verdict %s", async ([code, outcome]) => {
    const spec = `import { expectTypeOf, it } from "vitest"; import { Id } from "./id.js";
it("is a number", () => { expectTypeOf<Id>().toEqualTypeOf<number>(); });`;
    expect((await typescript.run({ "id.ts": code, "id.test.ts": spec })).outcome).toBe(outcome);
  });

  test("do not loosen the rules of a course's own TypeScript", async () => {
    const files = { "a.test.ts": `${PASSING}import "./a.ts";`, "a.ts": "export enum Half { Am }" };
    expect((await typescript.run(files)).outcome).toBe("passed");
    expect((await typescript.run(files, { foreign: false })).outcome).toBe("type-error");
  });
});

describe("React", () => {
  const { run, example } = runner("bubblewrap", "react");

  test("passes a right component, also under Vitest's and jest-dom's matchers", async () => {
    const result = await run({
      ...counter,
      "form.test.jsx": `import "@testing-library/jest-dom/vitest";
import { expect, it, vi } from "vitest";
import { fireEvent, render, screen } from "@testing-library/react";
it.each(["Ada", "Kim"])("sends %s", async (name) => {
  const send = vi.fn();
  render(<form action={(data) => send(data.get("name"))}><input name="name" defaultValue={name} /><button>Go</button></form>);
  fireEvent.click(await screen.findByText("Go"));
  expect(screen.getByRole("textbox")).toBeInTheDocument();
  expect(send).toHaveBeenCalledWith(name);
});
it("drops a listener at its signal", () => {
  const [heard, abort] = [vi.fn(), new AbortController()];
  window.addEventListener("resize", heard, { signal: abort.signal });
  fireEvent.resize(window);
  abort.abort();
  fireEvent.resize(window);
  expect(heard).toHaveBeenCalledOnce();
});`,
    });
    expect(result, JSON.stringify(result)).toMatchObject({ outcome: "passed", tests: { length: 5 } });
  });

  test("tells JSX that does not parse from a failure", async () => {
    expect(await run({ ...counter, "Counter.tsx": COUNTER.replace("</button>", "</p>") })).toMatchObject({
      outcome: "syntax-error",
      diagnostics: [expect.stringMatching(/^Counter.tsx:5: /)],
    });
  });

  test("runs an example, or says why not", async () => {
    const code =
      'import { render } from "@testing-library/react"; console.log(render(<b>{1 + 1}</b>).container.innerHTML);';
    expect(await example(code)).toEqual({ ok: true, output: "<b>2</b>" });
    expect(await example("<b>")).toEqual({ ok: false, output: expect.stringMatching(/^example.tsx:1: /) });
  });
});

describe("SQL", () => {
  const { run, example } = runner("bubblewrap", "sql");

  test.for<[string, Outcome, string]>([
    [DEAR_BOOKS.replace(">=", ">"), "failed", "The rows differ."],
    [DEAR_BOOKS.replace(" DESC", ""), "failed", "The rows are in the wrong order."],
    [DEAR_BOOKS.replace("title,", "title AS name,"), "failed", "The columns differ."],
    [DEAR_BOOKS.replace("title,", "titel,"), "failed", "no such column: titel\nAt dear.sql:1"],
    ["-- TODO", "failed", "There is no query"],
    ["\nSELEC 1;", "syntax-error", "syntax error\nAt dear.sql:2"],
  ])("judges %j", async ([query, outcome, message]) => {
    const result = await run({ ...books, "dear.sql": query }, { quick: true });
    expect(result.outcome).toBe(outcome);
    expect(result.tests.filter((one) => !one.passed).map((one) => one.message)).toEqual([
      expect.stringContaining(message),
    ]);
  });

  test("refuses tests that hold a query to one data set", async () => {
    expect(await run({ ...books, "dear.test.sql": FIRST_DATA_SET })).toMatchObject({
      outcome: "crashed",
      diagnostics: [expect.stringContaining("a query of constants would pass for dear.sql")],
    });
  });

  test("checks constraints and changes to data", async () => {
    const { tests } = await run({
      ...books,
      "sale.sql": "UPDATE books SET price = price + 0.2;",
      "dear.test.sql": `-- run: schema.sql
INSERT INTO books VALUES ('Emma', 0.1);
-- test: refused
-- expect error: UNIQUE
INSERT INTO books VALUES ('Emma', 1);
-- test: not refused
-- expect error: UNIQUE
INSERT INTO books VALUES ('Kim', 1);
-- test: changed
-- run: sale.sql
SELECT price FROM books;
-- expect:
VALUES (0.3);
-- test: expects nothing
-- run: sale.sql`,
    });
    expect(tests.map((one) => one.passed)).toEqual([true, false, true, false]);
  });

  test("prints an example's results as tables, up to its error", async () => {
    expect(
      await example("SELECT 'Emma' AS title, 2.0 AS n, NULL AS x; SELECT 7 / 2 AS half; SELECT nothing_here;"),
    ).toEqual({
      ok: false,
      output:
        "title  n    x\n-----  ---  ----\nEmma   2.0  NULL\n\nhalf\n----\n3\nError: no such column: nothing_here\nExited with code 1.",
    });
  });
});
