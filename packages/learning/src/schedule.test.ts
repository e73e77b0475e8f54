import { expect, test } from "vitest";
import { timelineOf } from "./log.ts";
import { passMark } from "./progress.ts";
import { dueIn, scheduleOf } from "./schedule.ts";

const questions = ["q1", "q2"].map((id) => ({ id, digest: id, since: null }));
const lessons = ["u1-l1", "u1-l2", "u2-l2", "u2-l3"].map((id) => ({ id, versions: { questions } }));
const scheduleQuestions = (log, utcOffset?) => scheduleOf(lessons, timelineOf(log, new Date(2040, 0)), utcOffset);
const dueQuestions = (log, now) => dueIn(scheduleQuestions(log), now);

const at = (day: number, hour = 12): Date => new Date(2030, 0, day, hour);

function answered(time: Date, correct: Record<string, boolean>, kind = "quiz", lesson = "u1-l1") {
  const answers = Object.entries(correct).map(([question, isRight]) => ({ question, correct: isRight }));
  return { time: time.toISOString(), lesson, kind, answers };
}
const due = (log, now: Date): string[] => dueQuestions(log, now).map(({ question }) => question);

test("a missed question is due the next day, and a right one later", () => {
  const log = [answered(at(1), { q1: true, q2: false })];
  expect(due(log, at(1, 23))).toEqual([]);
  expect(due(log, at(2, 7))).toEqual(["q2"]);
  expect(due(log, at(9))).toEqual(["q2", "q1"]);
});

test("a miss late at night is not due minutes later", () => {
  expect(scheduleQuestions([answered(at(1, 23), { q1: false })])[0]?.due).toEqual(at(2, 7));
});

test("passing the quiz again at once does not put a missed question off", () => {
  expect(due([answered(at(1), { q1: false }), answered(at(1, 13), { q1: true })], at(2))).toEqual(["q1"]);
});

test("each right review waits longer, and a miss brings even an old question back the next day", () => {
  const log = [answered(at(1), { q1: true })];
  const times = [at(1)];
  for (let round = 0; round < 4; round++) {
    const next = scheduleQuestions(log)[0]?.due ?? at(1);
    times.push(next);
    log.push(answered(next, { q1: true }, "review"));
  }
  const waits = times.slice(1).map((time, index) => Number(time) - Number(times[index]));
  expect(waits.every((wait, index) => wait > 2 * (waits[index - 1] ?? 0))).toBe(true);
  expect(scheduleQuestions(log.toReversed())).toEqual(scheduleQuestions(log));
  expect(due([...log, answered(at(2000), { q1: false }, "review")], at(2001))).toEqual(["q1"]);
});

test("lessons keep their own questions, and lines that make no sense are passed over", () => {
  const missed = answered(at(1), { q1: false });
  const log = [
    missed,
    answered(at(1), { q1: true }, "quiz", "u1-l2"),
    { ...missed, lesson: "u2-l2", answers: [null, 3, { question: "q1" }] },
    { ...missed, lesson: "u2-l3", kind: "check" },
  ];
  expect(dueQuestions(log, at(2))).toEqual([{ lesson: "u1-l1", question: "q1", due: at(2, 0) }]);
});

test("two answers in three pass", () => {
  expect([1, 2, 3, 4, 5, 6].map(passMark)).toEqual([1, 2, 2, 3, 4, 4]);
});

test("a day begins at the learner's midnight, where that is not this machine's", () => {
  const log = [answered(new Date("2030-01-01T02:00:00Z"), { q1: false })];
  expect(scheduleQuestions(log, 540)[0].due).toEqual(new Date("2030-01-01T15:00:00Z"));
});
