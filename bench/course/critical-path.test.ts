import { expect, test } from "vitest";
import { criticalPath } from "./critical-path.ts";

test("calls in series add up, and of those side by side only the longest counts", () => {
  const seconds = {
    "research/r0/a1/outline": 10,
    "research/r0/a1/area-1/turn-1": 5,
    "research/r0/a1/area-1/turn-2": 4,
    "research/r0/a1/area-2/turn-1": 8,
    "research/r0/a1/support-1": 2,
    "research/r0/a1/coverage": 3,
    "plan/r0/a1/write": 20,
    "lesson/u1-l1/r0/a1/steps": 50,
    "lesson/u1-l2/r0/a1/quiz-1": 30,
    "lesson/u1-l2/r0/a1/quiz-2": 20,
    "lesson/u1-l2/r0/a1/quiz-2/again-1": 20,
    "tools/u1-l2/1": 7,
    "research/u1-l2/r1/a1/area-1/turn-1": 6,
  };
  const steps = Object.entries(seconds).map(([key, each]) => ({ key, seconds: each }));
  expect(criticalPath(steps, [])).toBe(10 + 20 + (40 + 7 + 6));
  expect(criticalPath(steps, ["u1-l1", "u1-l2"])).toBe(10 + 20 + 50 + (40 + 7 + 6));
});
