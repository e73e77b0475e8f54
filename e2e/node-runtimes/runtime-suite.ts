import type { ExampleRun, IsolationName, RunResult, RuntimeName } from "@coursewright/contracts";
import { testSandbox } from "@coursewright/testkit/sandbox";
import { describe, expect, test } from "vitest";
import { runtimeFor } from "../../packages/runtimes/src/list.ts";

export type Files = Record<string, string>;

export const HEAD = 'import assert from "node:assert/strict"; import { test } from "node:test";\n';

export const COUNTER = `import { useState } from "react";
import "./counter.css";
export function Counter({ step }: { step: number }) {
  const [count, setCount] = useState(0);
  return <button onClick={() => setCount(count + step)}>Count: {count}</button>;
}`;
export const counter: Files = {
  "Counter.tsx": COUNTER,
  "counter.css": "button { color: red }",
  "Counter.test.tsx": `${HEAD}import { render, screen } from "@testing-library/react";
import userEvent from "@testing-library/user-event";
import { Counter } from "./Counter.tsx";
test("starts at 0", () => {
  render(<Counter step={1} />);
  assert.equal(screen.getByRole("button").textContent, "Count: 0");
});
test("adds its step", async () => {
  render(<Counter step={5} />);
  await userEvent.click(screen.getByRole("button"));
  assert.equal(screen.getByRole("button").textContent, "Count: 5");
});`,
};

export const DEAR_BOOKS = "SELECT title, price FROM books WHERE price >= 20 ORDER BY price DESC;";
export const FIRST_DATA_SET = `-- run: schema.sql
-- test: leaves out cheap books
INSERT INTO books VALUES ('Emma', 30), ('Ulysses', 5);
-- run: dear.sql
-- columns: title, price
-- expect:
VALUES ('Emma', 30);
`;
export const books: Files = {
  "schema.sql": "CREATE TABLE books (title TEXT UNIQUE, price REAL); -- A comment; with a semicolon",
  "dear.sql": DEAR_BOOKS,
  "dear.test.sql": `${FIRST_DATA_SET}-- test: puts the dearest first
INSERT INTO books VALUES ('A; b', 20), ('Kim', 21.5), ('Free', NULL);
-- run: dear.sql
-- expect in order:
VALUES ('Kim', 21.5), ('A; b', 20);
`,
};

/** Runs files as `learn audit` does: with the packages that their runtime asks for. */
export function runner(isolation: IsolationName, runtime: RuntimeName) {
  const sandbox = testSandbox(isolation);
  return {
    run(named: Files, { quick = false, foreign = true } = {}): Promise<RunResult> {
      const files = Object.entries(named).map(([path, content]) => ({ path, content }));
      const packages = (foreign && runtimeFor(runtime).packagesFor?.(files)) || {};
      return sandbox.session({ runtime, packages }, (session) => session.test(files, { quick }));
    },
    example: (code: string): Promise<ExampleRun> =>
      sandbox.session({ runtime, packages: {} }, (session) => session.example(code)),
  };
}

/** What each runtime on Node does in every isolation. */
export function runtimeSuite(isolation: IsolationName): void {
  describe("in this isolation", () => {
    test("JavaScript gives a result for each test, and runs an example", async () => {
      const { run, example } = runner(isolation, "javascript");
      const result = await run({
        "add.js": "export const add = (a, b) => a * b;",
        "add.test.js": `${HEAD}import { add } from "./add.js";
test("twos", () => assert.equal(add(2, 2), 4));
test("others", () => assert.equal(add(2, 3), 5));`,
      });
      expect(result).toEqual({
        outcome: "failed",
        tests: [
          { name: "twos", passed: true, message: "" },
          { name: "others", passed: false, message: "Expected: 5\nActual: 6\nAt add.test.js:4" },
        ],
        diagnostics: [],
      });
      expect(await example("console.log(await Promise.resolve([1]));")).toEqual({ ok: true, output: "[ 1 ]" });
    });

    test("TypeScript written for Jest runs, with its xtest", async () => {
      const result = await runner(isolation, "typescript").run({
        "clock.ts": `export enum Half { Am, Pm }
export interface Time { hour: number }
export class Clock { constructor(private hour: number) {} half() { return this.hour > 12 ? Half.Pm : Half.Am; } }`,
        "clock.test.ts": `import { describe, expect, it, xtest } from "@jest/globals";
import { Clock, Half, Time } from "./clock";
describe("Clock", () => {
  it("morning", () => expect(new Clock(9).half()).toBe(Half.Am));
  xtest("noon", () => expect(new Clock(12).half()).toBe(Half.Pm));
});`,
      });
      expect(result.tests).toEqual([
        { name: "Clock > morning", passed: true, message: "" },
        {
          name: "Clock > noon",
          passed: false,
          message: expect.stringMatching(/Expected: 1\nReceived: 0\nAt clock.test.ts:5$/),
        },
      ]);
    });

    test("React renders each test on a clear page, and reports what a click did", async () => {
      const result = await runner(isolation, "react").run({
        ...counter,
        "Counter.tsx": COUNTER.replace("+ step", "+ 1"),
      });
      expect(result).toEqual({
        outcome: "failed",
        tests: [
          { name: "starts at 0", passed: true, message: "" },
          {
            name: "adds its step",
            passed: false,
            message: "Expected: 'Count: 5'\nActual: 'Count: 1'\nAt Counter.test.tsx:12",
          },
        ],
        diagnostics: [],
      });
    });

    test("SQL passes the right query and fails one of constants", async () => {
      const { run } = runner(isolation, "sql");
      expect(await run(books)).toMatchObject({ outcome: "passed", tests: { length: 2 } });
      expect((await run({ ...books, "dear.sql": "SELECT 'Emma' AS title, 30 AS price;" })).tests).toEqual([
        { name: "leaves out cheap books", passed: true, message: "" },
        {
          name: "puts the dearest first",
          passed: false,
          message: "The rows differ.\nExpected: ('A; b', 20), ('Kim', 21.5)\nActual: ('Emma', 30)\nAt dear.test.sql:11",
        },
      ]);
    });
  });
}
