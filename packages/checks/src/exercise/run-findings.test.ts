import { expect, test } from "vitest";
import { runFindings } from "./run-findings.ts";
import { tooManySurvive } from "./too-many-survive.ts";

const result = (outcome) => ({ outcome, tests: [], diagnostics: [] });
const [passed, failed] = [result("passed"), result("failed")];
const sound = {
  solution: passed,
  again: passed,
  restyled: passed,
  starter: failed,
  gaps: [],
  steps: [],
  before: null,
  wrong: [],
};
const answer = (kind, gross, outcome = "passed") => ({ gap: "add", kind, change: "x", gross, result: result(outcome) });
const found = (changes) => runFindings({ ...sound, ...changes }).map(({ severity, check }) => `${severity} ${check}`);

test("wrong answers that fail, by a test or by their types, give no finding", () => {
  expect(found({ wrong: [answer("teacher", true, "type-error"), answer("constant", true, "failed")] })).toEqual([]);
});

test.each([
  ["blocking solution-is-flaky", { again: failed }],
  ["blocking step-cannot-pass", { steps: [{ gap: "step-1", result: failed }] }],
  ["blocking milestone-does-not-fit", { before: result("type-error") }],
  ["blocking test-reads-source", { restyled: failed }],
  ["blocking wrong-answer-passes", { wrong: [answer("teacher", true)] }],
  ["blocking wrong-answer-is-broken", { wrong: [answer("teacher", true, "syntax-error")] }],
  ["blocking constant-passes", { wrong: [answer("constant", true)] }],
  ["advice mutant-survives", { wrong: [answer("constant", false)] }],
])("finds %s", (finding, changes) => {
  expect(found(changes)).toEqual([finding]);
});

test("many survivors block, unless they are guards that no test reaches", () => {
  const three = (kind) => ({ ...sound, wrong: [1, 2, 3].map(() => answer(kind, false)) });
  expect(tooManySurvive(three("dropped-branch"))).toMatchObject([{ check: "tests-miss-too-much" }]);
  expect(tooManySurvive(three("dropped-guard"))).toEqual([]);
});
