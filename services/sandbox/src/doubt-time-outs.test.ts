import { Postpone } from "@coursewright/platform";
import { DEFAULT_LIMITS, describeLimit } from "@coursewright/runtimes";
import { expect, test } from "vitest";
import { doubtTimeOuts } from "./doubt-time-outs.ts";

const PASSED = { outcome: "passed", tests: [], diagnostics: [] };
const timedOutAt = (load) => ({
  outcome: "limit",
  tests: [],
  diagnostics: [describeLimit("time", DEFAULT_LIMITS, load)],
});
const TIMED_OUT = timedOutAt(9);
const resultsOf = (exercise, output = "3") => ({
  programs: [{ ok: true, output }],
  exercise: { solution: PASSED, gaps: [], wrong: [], ...exercise },
  second: null,
});

test.for([
  ["the solution", resultsOf({ solution: TIMED_OUT })],
  ["the example", resultsOf({}, TIMED_OUT.diagnostics[0])],
])("a time-out of %s on an overloaded machine is believed only the fourth time", ([, results]) => {
  const check = doubtTimeOuts();
  for (const _ of [1, 2, 3]) expect(() => check("draft", results)).toThrow(Postpone);
  expect(() => check("draft", results)).not.toThrow();
});

test("a time-out on a calm machine, or of a wrong answer, is believed at once", () => {
  expect(() => doubtTimeOuts()("draft", resultsOf({ solution: timedOutAt(1) }))).not.toThrow();
  expect(() => doubtTimeOuts()("draft", resultsOf({ wrong: [{ result: TIMED_OUT }] }))).not.toThrow();
});
