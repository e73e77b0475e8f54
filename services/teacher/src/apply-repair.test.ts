import { tallyLesson } from "@coursewright/testkit";
import { expect, test } from "vitest";
import { applyRepair } from "./apply-repair.ts";

const lesson = tallyLesson({ objectives: [{ id: "o1" }], claims: [{ id: "c1", text: "It stops at 110." }] });
const nothing = Object.fromEntries(Object.keys(lesson).map((part) => [part, null]));
const onlyTask = { task: "Count anew.", files: null, tests: null, gaps: null, hints: null };

test("a repair replaces one field of the exercise and one question, and keeps the rest", () => {
  const question = { ...lesson.quiz[0], stem: "Asked anew?" };
  expect(applyRepair(lesson, { ...nothing, exercise: onlyTask, quiz: [null, question] })).toEqual({
    ...lesson,
    exercise: { ...lesson.exercise, task: "Count anew." },
    quiz: [lesson.quiz[0], question],
  });
});

test("a patch to an exercise or a question that is not there makes neither", () => {
  const bare = { ...lesson, exercise: null };
  expect(applyRepair(bare, { ...nothing, exercise: onlyTask, quiz: [null, null, null] })).toEqual(bare);
});
