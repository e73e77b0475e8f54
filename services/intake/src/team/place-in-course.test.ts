import { expect, test } from "vitest";
import { placeInCourse } from "./place-in-course.ts";

const NOW = new Date("2026-03-10T12:00:00Z");
const lessons = [1, 2].map((n) => ({
  id: `u1-l${n}`,
  title: `L${n}`,
  state: "ready",
  exercise: "verified",
  questions: 3,
}));
const line = (kind, passed, more) => ({ lesson: "u1-l1", kind, passed, time: "2026-03-10T11:00:00Z", ...more });
const [failed, passed] = [line("check", false), line("check", true)];

test.for([
  ["two failed checks are ordinary work", [failed, failed], 1, null],
  ["three are not", [failed, failed, failed], 1, "3 failed checks"],
  ["a pass clears them", [failed, failed, failed, passed], 1, null],
  ["and so does starting over after one", [failed, failed, passed, line("reset"), failed], 1, null],
  ["the quiz", [passed, line("quiz", false), line("quiz", false)], 1, "failed the quiz 2 times"],
  ["giving up", [line("check", false, { time: "2026-03-06T11:00:00Z" })], 1, "failed, then nothing for 4 days"],
  ["a rest after a lesson", [passed, line("quiz", true)].map((each) => ({ ...each, time: "2020-01-01" })), 2, null],
  ["skipping ahead", [failed, failed, failed, line("check", false, { lesson: "u1-l2" })], 2, null],
  ["a time that is none", [line("check", false, { time: "soon" })], 1, null],
])("%s", ([, attempts, number, stuck]) => {
  expect(placeInCourse(lessons, attempts, NOW)).toMatchObject({ current: { number }, stuck });
});
