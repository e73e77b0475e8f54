import { expect, test } from "vitest";
import { upToStep } from "./up-to-step.ts";

const gaps = [
  { name: "step-1", tolerated: ["a.test.ts(9,1)"] },
  { name: "step-2", rule: { uses: ["satisfies"], avoids: ["as"] } },
];
const run = (tests, outcome = "failed", diagnostics = []) => ({
  ...{ outcome, diagnostics },
  tests: Object.entries(tests).map(([name, passed]) => ({ name, passed, message: "" })),
});
const judged = (step, result, content = "x satisfies Y") =>
  upToStep({ gaps, kept: ["step 2: of an earlier milestone"] }, step, result, [{ path: "a.ts", content }]).outcome;

test.each([
  ["passed", "step-1", run({ "step 1: a": true, TestStep2B: false })],
  ["failed", "step-2", run({ step1_a: false, "step 2: b": true })],
  ["failed", "step-1", run({ "step 1: a": true, "step 2: of an earlier milestone": false })],
  ["no-tests", "step-2", run({ "step 1: a": true }, "passed")],
  ["passed", "step-1", run({ "step 1: a": true }, "type-error", ["a.test.ts(9,1): error"])],
  ["type-error", "step-1", run({ "step 1: a": true }, "type-error", ["a.ts(2,1): error"])],
  ["crashed", "step-1", run({ "step 1: a": true }, "crashed")],
])("%s: %s, case %#", (outcome, step, result) => {
  expect(judged(step, result)).toBe(outcome);
});

test("a rule reads code, and neither comments nor strings", () => {
  const sources = ["x satisfies Y // as is", "x // satisfies", 'x = "satisfies"', "x satisfies Y as Z"];
  expect(sources.map((content) => judged("step-2", run({ "step 2: b": true }, "passed"), content))).toEqual([
    "passed",
    "failed",
    "failed",
    "failed",
  ]);
});

test("a word that a rule forbids is shown at its line", () => {
  const files = [{ path: "a.ts", content: "/* as\n*/ x satisfies Y;\nx as Z;" }];
  const { tests } = upToStep({ gaps, kept: [] }, "step-2", run({ "step 2: b": true }, "passed"), files);
  expect(tests.at(-1).message).toBe("Your code has it.\nAt a.ts:3");
});
