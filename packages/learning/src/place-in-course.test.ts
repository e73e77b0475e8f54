import { expect, test } from "vitest";
import { timelineOf } from "./log.ts";
import { placeInCourse } from "./place-in-course.ts";

const NOW = new Date("2026-03-10T12:00:00Z");
const lessons = [1, 2].map((n) => ({
  id: `u1-l${n}`,
  title: `L${n}`,
  state: "ready",
  versions: { steps: [{ since: null, hints: [] }], questions: [{ id: "q1", since: null }] },
}));
const line = (kind, passed, more) => ({ lesson: "u1-l1", kind, passed, time: "2026-03-10T11:00:00Z", ...more });
const [failed, passed] = [line("check", false), line("check", true)];
const saved = (minute) => ({
  ...failed,
  automatic: true,
  time: new Date(Date.UTC(2026, 2, 10, 11, minute)).toISOString(),
});

test.for([
  ["two failed checks are ordinary work", [failed, failed], 1, null],
  ["three are not", [failed, failed, failed], 1, "3 failed checks"],
  ["three saves in a watch are one try", [saved(0), saved(1), saved(2)], 1, null],
  ["twenty minutes of them are three", [saved(0), saved(5), saved(10), saved(20)], 1, "3 failed checks"],
  [
    "the times decide, in whatever order logs were joined",
    [line("reset", undefined, { time: "2026-03-10T11:30:00Z" }), passed, line("quiz", true)],
    1,
    null,
  ],
  ["a pass clears them", [failed, failed, failed, passed], 1, null],
  ["and so does starting over after one", [failed, failed, passed, line("reset"), failed], 1, null],
  ["the quiz", [passed, line("quiz", false), line("quiz", false)], 1, "failed the quiz 2 times"],
  ["giving up", [line("check", false, { time: "2026-03-06T11:00:00Z" })], 1, "failed, then nothing for 4 days"],
  ["a rest after a lesson", [passed, line("quiz", true)].map((each) => ({ ...each, time: "2020-01-01" })), 2, null],
  ["skipping ahead", [failed, failed, failed, line("check", false, { lesson: "u1-l2" })], 2, null],
  ["a time that is none", [line("check", false, { time: "soon" })], 1, null],
])("%s", ([, attempts, number, stuck]) => {
  expect(placeInCourse(lessons, timelineOf(attempts, NOW), NOW)).toMatchObject({ current: { number }, stuck });
});
