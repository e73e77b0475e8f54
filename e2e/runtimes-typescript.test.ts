import type { ExampleRun, RunResult } from "@coursewright/contracts";
import { plain, testSandbox } from "@coursewright/testkit/sandbox";
import { beforeAll, describe, expect, test } from "vitest";

const sandbox = testSandbox("bubblewrap");
const HEAD = 'import assert from "node:assert/strict"; import { describe, test } from "node:test";\n';
const PASSING = `${HEAD}test("passes", () => {});\n`;
const WRONG_TYPE = 'export const n: number = "one";';

function run(files: Record<string, string>): Promise<RunResult> {
  const list = Object.entries(files).map(([path, content]) => ({ path, content }));
  return sandbox.session(plain, (session) => session.test(list));
}

function example(code: string): Promise<ExampleRun> {
  return sandbox.session(plain, (session) => session.example(code));
}

beforeAll(() => sandbox.prepare(plain));

describe("tests", () => {
  test("each has a result, and a failure gives its values and its line", async () => {
    const result = await run({
      "a.test.ts": `${HEAD}describe("sums", () => {
        test("right", () => assert.equal(1 + 1, 2));
        test("wrong", () => assert.deepEqual({ sum: 3 }, { sum: 2 }));
      });`,
    });
    expect(result).toEqual({
      outcome: "failed",
      tests: [
        { name: "sums > right", passed: true, message: "" },
        { name: "sums > wrong", passed: false, message: "Expected: { sum: 2 }\nActual: { sum: 3 }\nAt a.test.ts:4" },
      ],
      diagnostics: [],
    });
  });

  test.for<[string, Record<string, string>, RunResult["outcome"]]>([
    ["there is no test file", { "a.ts": "" }, "no-tests"],
    ["the test file is emptied", { "a.test.ts": "" }, "no-tests"],
    ["one of two test files is emptied", { "a.test.ts": PASSING, "b.test.ts": "" }, "no-tests"],
    ["a suite holds no test", { "a.test.ts": `${HEAD}describe("empty", () => {});` }, "no-tests"],
    ["the code exits with 0 before any test", { "a.test.ts": `process.exit(0);\n${PASSING}` }, "crashed"],
    ["a later test exits with 0", { "a.test.ts": `${PASSING}test("exits", () => process.exit(0));` }, "crashed"],
    ["a test is skipped", { "a.test.ts": `${PASSING}test("later", { skip: true }, () => {});` }, "failed"],
    [
      "`only` would hide a failing test",
      { "a.test.ts": `${HEAD}test("a", { only: true }, () => {}); test("b", () => assert.fail());` },
      "failed",
    ],
    ["a file does not parse", { "a.test.ts": PASSING, "a.ts": "export const n = (;" }, "syntax-error"],
  ])("do not pass when %s", async ([, files, outcome]) => {
    expect((await run(files)).outcome).toBe(outcome);
  });

  test("what the code prints is not taken for a result", async () => {
    const records = [
      { file: "a.test.ts", type: "test", name: "printed", skipped: false },
      { file: "a.test.ts", type: "done" },
    ];
    const code = `for (const record of ${JSON.stringify(records)}) console.log(JSON.stringify(record));`;
    expect(await run({ "a.test.ts": code })).toMatchObject({ outcome: "no-tests", tests: [] });
  });

  test("a failed test that leaves a timer open still reports", async () => {
    const code = `${HEAD}test("leaks", () => { setInterval(() => {}, 1000); assert.fail("Not yet."); });`;
    expect(await run({ "a.test.ts": code })).toMatchObject({ outcome: "failed", tests: [{ name: "leaks" }] });
  });
});

describe("types", () => {
  test("a missing type fails though the tests pass, whatever tsconfig.json says", async () => {
    const result = await run({
      "a.test.ts": PASSING,
      "a.ts": "export const same = (value) => value;",
      "tsconfig.json": '{ "compilerOptions": { "strict": false } }',
    });
    expect(result).toMatchObject({ outcome: "type-error", tests: [{ passed: true }] });
    expect(result.diagnostics).toEqual([expect.stringContaining("a.ts(1,22): error TS7006")]);
  });

  test("no suppression comment hides an error, and the result says why", async () => {
    const suppressed = {
      "block.ts": `/*\n  @ts-ignore */ \n${WRONG_TYPE}`,
      "expect.ts": `// @ts-expect-error\n${WRONG_TYPE}`,
      "ignore.ts": `// @ts-ignore\n${WRONG_TYPE}`,
      "in.test.ts": `// @ts-nocheck\n${PASSING}${WRONG_TYPE}`,
      "nocheck.ts": `// @ts-nocheck\n${WRONG_TYPE}`,
      "upper.ts": `// @TS-NOCHECK\n${WRONG_TYPE}`,
    };
    const paths = Object.keys(suppressed);
    const result = await run(suppressed);
    expect(result.outcome).toBe("type-error");
    expect(result.diagnostics).toEqual([
      ...paths.map((path) => expect.stringMatching(`^${path}.*error TS2322`)),
      ...paths.map((path) => expect.stringMatching(`^${path}: .* no effect`)),
    ]);
  });

  test("right code that only mentions a suppression comment passes, and runs unchanged", async () => {
    const result = await run({
      "a.ts": '// No @ts-ignore here.\nexport const advice = "avoid @ts-ignore";',
      "a.test.ts": `${HEAD}import { advice } from "./a.ts"; test("text", () => assert.match(advice, /ts-ignore/));`,
    });
    expect(result.outcome).toBe("passed");
  });

  test.for<[string, RunResult["outcome"]]>([
    ["export type Id = number;", "passed"],
    ["export type Id = any;", "type-error"],
    ["// @ts-nocheck\nexport type Id = any;", "type-error"],
  ])("against a test that expects an error, %j gives %s", async ([code, outcome]) => {
    const typeTest = `${PASSING}import type { Id } from "./id.ts";\n// @ts-expect-error\nconst id: Id = "one";`;
    expect((await run({ "id.ts": code, "id.test.ts": typeTest })).outcome).toBe(outcome);
  });
});

describe("examples", () => {
  test("give what they print, and may expect an error", async () => {
    const code = `// @ts-expect-error\n${WRONG_TYPE}\nconsole.log(n); console.error(import.meta.filename);`;
    expect(await example(code)).toEqual({ ok: true, output: "one\nexample.ts" });
  });

  test("give the compiler's own error, even under @ts-nocheck", async () => {
    expect(await example(`// @ts-nocheck\n${WRONG_TYPE}`)).toEqual({
      ok: false,
      output: "example.ts(2,14): error TS2322: Type 'string' is not assignable to type 'number'.",
    });
  });

  test("give an uncaught error without its stack", async () => {
    expect(await example('throw new RangeError("Too far.");')).toEqual({
      ok: false,
      output: "Uncaught RangeError: Too far.\nExited with code 1.",
    });
  });
});
