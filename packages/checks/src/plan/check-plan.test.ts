import { expect, test } from "vitest";
import { checkPlan } from "./check-plan.ts";

const research = {
  tasks: [{ id: "t1", statement: "Count", fromLearner: true }],
  objectives: [
    { id: "o1", statement: "Add", task: "t1" },
    { id: "o2", statement: "Reset", task: null },
  ],
};
const by = (...ids) => ids.map((id) => ({ id }));
const first = {
  id: "u1-l1",
  title: "One",
  kind: "lesson",
  objectives: by("o1"),
  teaches: ["Adding"],
  assumes: [],
  exercise: "Add.",
};
const second = {
  id: "u1-l2",
  title: "Two",
  kind: "capstone",
  objectives: by("o1", "o2"),
  teaches: [],
  assumes: ["adding"],
  exercise: "Reset.",
};

function found(lessons, changes = {}) {
  const plan = {
    toolchain: { runtime: "typescript" },
    unknownPackages: [],
    changes: [],
    units: [{ lessons }],
    ...changes,
  };
  return checkPlan({ plan, research, brief: { lessons: 2 } }).map(({ check, part }) => `${check} ${part}`);
}

test("the goal is a web API and no lesson builds one: the capstone is the learner's goal, and each unit ends in a project", () => {
  expect(found([first, { ...second, objectives: by("o2") }])).toEqual(["capstone-is-not-the-goal u1-l2"]);
  expect(found([first, { ...second, kind: "lesson" }])).toEqual(["wrong-kind u1-l2"]);
  expect(found([], { units: [{ lessons: [first] }, { lessons: [second] }] })).toEqual(["wrong-kind u1-l1"]);
});

const only = { ...first, kind: "capstone" };
test.each([
  [[], [first, second]],
  [
    ["concept-out-of-order u1-l1"],
    [
      { ...first, assumes: ["resetting"] },
      { ...second, teaches: ["resetting"] },
    ],
  ],
  [["lesson-count plan", "objective-not-taught o2"], [only]],
  [[], [only], { changes: ["Leave out resetting"] }],
  [["unknown-objective u1-l2"], [first, { ...second, objectives: by("o1", "o2", "o9") }]],
  [["objective-not-proved u1-l2"], [first, { ...second, exercise: null }]],
  [
    ["objective-not-taught o1", "task-not-practised t1", "capstone-is-not-the-goal u1-l2"],
    [first, second].map((lesson) => ({ ...lesson, objectives: by("o2") })),
  ],
  [["unknown-package plan"], [first, second], { unknownPackages: ["tally"] }],
])("finds %j", (findings, lessons, changes) => {
  expect(found(lessons, changes)).toEqual(findings);
});
