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
      questions: [{ number: 1, question }],
      edits: [{ path: tests.path, find: "add(1, 2), 3", replace: "add($&, 2), 4" }],
    }),
  ).toEqual({
    faults: [],
    lesson: {
      ...lesson,
      steps: lesson.steps.with(0, { ...lesson.steps[0], task: "Count anew." }),
      quiz: lesson.quiz.with(0, question),
      tests: [{ ...tests, content: tests.content.split("add(1, 2), 3").join("add($&, 2), 4") }],
    },
  });
});

test("an answer that is reworded changes in all its set, and a key that moves changes no option", () => {
  const asked = (right, ...wrong) => ({ ...lesson.quiz[0], right: [right], wrong });
  const quiz = [asked("a", "b", "c"), asked("b", "a", "c"), asked("a", "x", "y")];
  const keyed = (right) => {
    const { wrong: _, ...question } = asked(right);
    return applyRepair({ ...lesson, quiz }, { ...NO_REPAIR, questions: [{ number: 1, question }] }, () => false);
  };
  expect(keyed("A").lesson.quiz).toEqual([asked("A", "b", "c"), asked("b", "A", "c"), quiz[2]]);
  expect(keyed("c").lesson.quiz).toEqual(quiz.with(0, asked("c", "a", "b")));
});

test.each([
  ["no question 9", { questions: [{ number: 9, question: lesson.quiz[0] }] }],
  ["stay of its kind", { questions: [{ number: 1, question: lesson.quiz[1] }] }],
  ["0 times", { edits: [{ path: "counter.ts", find: "absent", replace: "" }] }],
  ["2 times", { edits: [{ path: "counter.ts", find: "export", replace: "" }] }],
  ["no step 4", { steps: [{ ...kept, number: 4, task: "Half a step." }] }],
])("a change that cannot be made is named, and not made: %s", (words, changes) => {
  expect(repaired(changes)).toEqual({ lesson, faults: [expect.stringContaining(words)] });
});
