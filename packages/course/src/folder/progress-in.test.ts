import { expect, test } from "vitest";
import { progressIn } from "./progress-in.ts";

const lesson = { id: "u1-l1", state: "ready", exercise: "verified", questions: 0 };
const pass = (hour) => ({ lesson: "u1-l1", kind: "check", passed: true, time: `2026-01-01T0${hour}:00:00.000Z` });
const reset = (hour) => ({ ...pass(hour), kind: "reset", passed: undefined });

test.for([
  ["a pass before a reset does not count", [pass(1), reset(2)], false],
  ["a pass after it does", [pass(1), reset(2), pass(3)], true],
  ["the times decide, in whatever order logs were joined", [reset(2), pass(1)], false],
  ["another lesson's reset changes nothing", [pass(1), { ...reset(2), lesson: "u1-l2" }], true],
])("%s", ([, attempts, done]) => {
  expect(progressIn(lesson, attempts)).toMatchObject({ exercisePassed: done, done });
});
