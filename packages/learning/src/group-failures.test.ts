import { expect, test } from "vitest";
import { groupFailures } from "./group-failures.ts";
import { shortReason } from "./short-reason.ts";

const GAPS = [
  { name: "app", tests: ["starts", "lists", "reads"] },
  { name: "list", tests: ["lists"] },
  { name: "read", tests: ["reads"] },
];
const run = (messages: Record<string, string>): ReturnType<typeof groupFailures> =>
  groupFailures(
    Object.entries(messages).map(([name, message]) => ({ name, message, passed: message === "" })),
    GAPS,
  );

test("tests that fail for one reason are one failure, tied to the gap that they share", () => {
  expect(run({ starts: "no app", lists: "no app", reads: "no app" })).toEqual([
    { gaps: ["app"], tests: ["starts", "lists", "reads"], message: "no app" },
  ]);
});

test("a gap with a passing test is not blamed, and the same words from two gaps stay apart", () => {
  expect(run({ starts: "", lists: "404", reads: "404" }).map(({ gaps }) => gaps)).toEqual([["list"], ["read"]]);
});

test("with no gap known, as in an unverified exercise, the same words still make one failure", () => {
  expect(run({ a: "boom", b: "boom", c: "bang" }).map(({ tests }) => tests)).toEqual([["a", "b"], ["c"]]);
});

test("a reason starts where long values differ", () => {
  expect(shortReason("must refuse\nExpected: 400\nActual: 201\nAt a.test.ts:3")).toBe(
    "must refuse: got 201, expected 400",
  );
  expect(shortReason("Expected: { id: 1, name: 'Ada', role: 'a' }\nActual: { id: 1, name: 'Ada', role: 'b' }")).toBe(
    "got … role: 'b' }, expected … role: 'a' }",
  );
  expect(shortReason("assert 1 == 2\n  where 1 = f()")).toBe("assert 1 == 2 where 1 = f()");
});
