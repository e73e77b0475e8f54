import { NO_REPAIR, tallyLesson } from "@coursewright/testkit";
import { expect, test } from "vitest";
import { applyRepair } from "./apply-repair.ts";

const lesson = tallyLesson({ objectives: [{ id: "o1" }], claims: [{ id: "c1", text: "It stops at 110." }] });
const kept = {
  title: null,
  objectives: null,
  idea: null,
  diagram: null,
  example: null,
  task: null,
  work: null,
  hints: null,
};
const repaired = (changes) => applyRepair(lesson, { ...NO_REPAIR, ...changes }, (path) => path.endsWith(".test.ts"));

test("a repair changes one field, one question and one place in a file, and keeps the rest", () => {
  const question = { ...lesson.quiz[0], stem: "Asked anew?" };
  const [tests] = lesson.tests;
  expect(
    repaired({
      steps: [{ ...kept, number: 1, task: "Count anew." }],
      questions: [{ number: 2, question }],
      edits: [{ path: tests.path, find: "add(1, 2), 3", replace: "add($&, 2), 4" }],
    }),
  ).toEqual({
    faults: [],
    lesson: {
      ...lesson,
      steps: lesson.steps.with(0, { ...lesson.steps[0], task: "Count anew." }),
      quiz: lesson.quiz.with(1, question),
      tests: [{ ...tests, content: tests.content.split("add(1, 2), 3").join("add($&, 2), 4") }],
    },
  });
});

test.each([
  ["0 times", { edits: [{ path: "counter.ts", find: "absent", replace: "" }] }],
  ["2 times", { edits: [{ path: "counter.ts", find: "export", replace: "" }] }],
  ["no step 4", { steps: [{ ...kept, number: 4, task: "Half a step." }] }],
])("a change that cannot be made is named, and not made: %s", (words, changes) => {
  expect(repaired(changes)).toEqual({ lesson, faults: [expect.stringContaining(words)] });
});
