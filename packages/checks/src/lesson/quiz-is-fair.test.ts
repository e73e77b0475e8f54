import { expect, test } from "vitest";
import { lengthGivesNothingAway } from "./quiz-is-fair.ts";

const keyedAt = (...places) =>
  places.map((place) => ({ stem: "", options: ["aaaa", "bbb", "cc", "d"], right: [place] }));

test.each([
  [["longest-is-right"], keyedAt(0, 0, 0, 0)],
  [["shortest-is-right"], keyedAt(3, 3, 3, 3)],
  [[], keyedAt(0, 1, 2, 3)],
])("the audit finds a quiz that length gives away: %j", (checks, quiz) => {
  expect(lengthGivesNothingAway(quiz).map(({ check }) => check)).toEqual(checks);
});
