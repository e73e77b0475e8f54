import { tallyLesson } from "@coursewright/testkit";
import { expect, test } from "vitest";
import { checkLesson } from "./check-lesson.ts";
import { withoutCostlySteps } from "./costs-nothing.ts";

const planned = { id: "u1-l2", kind: "lesson", teaches: ["limits"] };
const lessons = [{ id: "u1-l1", teaches: ["`addOne`"] }, planned, { id: "u1-l3", teaches: ["`resetAll` and `min`"] }];
const assignment = {
  objectives: [{ id: "o1", statement: "Count", provedBy: "exercise" }],
  claims: [{ id: "c1", text: "It stops at 110." }],
  passages: [],
  planned,
  plan: { toolchain: { runtime: "typescript", packages: {} }, units: [{ lessons }] },
};
const lesson = tallyLesson(assignment);
const run = { example: { ok: true, output: "" }, exercise: null, predictions: [null, { ok: true, output: "7\n" }] };

const found = (work) => checkLesson({ assignment, lesson, run, ...work }).map(({ check, part }) => `${check} ${part}`);
const written = (changes) => ({ lesson: { ...lesson, ...changes } });
const asked = (changes, index = 0) => written({ quiz: lesson.quiz.with(index, { ...lesson.quiz[index], ...changes }) });
const explained = (more) => written({ explanation: `${lesson.explanation}\n\n${more}` });
const set = (changes) => written({ exercise: { ...lesson.exercise, ...changes } });
const solved = (code) =>
  set({ files: lesson.exercise.files.map((file) => ({ ...file, content: file.content.replace("Math.min", code) })) });
const ANSWER = "return Math.min(count + more, 110);";

test.each([
  {},
  explained("Use `list[c9]`.\n\n```ts\nconst o1 = [c2];\n```"),
  explained("On AWS, `terraform apply` makes it:\n\n```sh\nlearn lab -- terraform apply\n```"),
  explained("With no cloud in it:\n\n```sh\nterraform apply\n```"),
  written({ uses: ["AddOne"] }),
  solved("addOne"),
  asked({ options: ["`7`", "`3`", "`10`", "`4`"] }, 1),
  asked({ options: ["`full`", "`Full`", "`Idle!`", "`No`"] }),
])("a sound lesson has no finding: %#", (work) => {
  expect(found(work)).toEqual([]);
});

const rows = (row, cases) => test.each(cases)(`${row}: %s`, (finding, work) => expect(found(work)).toEqual([finding]));

rows("the example, task, TODO, hint or failure message contains the solution", [
  ["solution-is-shown example", written({ example: { ...lesson.example, code: ANSWER } })],
  ["solution-is-shown explanation", explained("`return Math.min( count+more, 110 )`")],
  ["solution-is-shown exercise", set({ task: ANSWER })],
  ["solution-is-shown exercise", set({ gaps: lesson.exercise.gaps.map((gap) => ({ ...gap, instruction: ANSWER })) })],
  ["solution-is-shown exercise", set({ hints: ["Think.", ANSWER] })],
  ["solution-is-shown exercise", set({ tests: [{ path: "a.test.ts", content: `assert.ok(x, "${ANSWER}");` }] })],
  ["first-hint-is-code exercise", set({ hints: ["```ts\nMath.min\n```", "Think."] })],
]);

rows("an exercise needs what comes later; a recap names what was never taught", [
  ["needs-a-later-lesson exercise", solved("resetAll")],
  ["concept-not-taught explanation", written({ uses: ["generics"] })],
]);

rows("a lesson points at real AWS, or assumes an emulator that nobody set up", [
  ["could-cost-money explanation", explained("Make the `aws_vpc`:\n\n```sh\nterraform init && terraform apply\n```")],
  ["could-cost-money exercise", set({ task: "Then run `aws s3 mb s3://mine`." })],
  ["could-cost-money explanation", explained('```hcl\ns3 = "http://localhost:4566"\n```')],
]);

test("a step that could cost money is cut from an explanation that ships", () => {
  const page = "Make it:\n\n```sh\naws ec2 run-instances\n```\n\nThen `count`.";
  expect(withoutCostlySteps(page, assignment)).toBe(
    "Make it:\n\n(a step that could cost money is withheld)\n\nThen `count`.",
  );
});

rows("the right option is longest although the prompt forbade it", [
  [
    "right-answer-stands-out q1",
    asked({ options: ["It stops at the limit, since that is the rule", "No", "Yes", "Zero"] }),
  ],
  [
    "longest-is-right quiz",
    written({
      quiz: [
        ...lesson.quiz,
        ...["Red?", "Blue?"].map((stem, index) => ({
          ...lesson.quiz[0],
          stem,
          options: [`${index}000`, "1", "2", "3"],
        })),
      ],
    }),
  ],
  [
    "shortest-is-right quiz",
    written({
      quiz: [
        ...lesson.quiz,
        ...["Red?", "Blue?"].map((stem, index) => ({
          ...lesson.quiz[0],
          stem,
          options: [`${index}`, "11", "22", "33"],
        })),
      ],
    }),
  ],
]);

rows('options equal but for case; one fact asked three ways; "Option B" in an explanation', [
  ["same-options q1", asked({ options: ["Full", "full", "Idle", "Gone"] })],
  [
    "same-question q3",
    written({ quiz: [...lesson.quiz, { ...lesson.quiz[0], stem: "After adding 111 to 0, the counter holds what?" }] }),
  ],
  ["names-a-position q1", asked({ explanation: "Option B forgets the limit." })],
]);

rows("the key of a predict-the-output question comes from running it", [
  ["wrong-prediction q2", asked({ answer: 1 }, 1)],
  ["wrong-prediction q2", { run: { ...run, predictions: [null, { ok: false, output: "7" }] } }],
  ["no-prediction quiz", asked({ program: null }, 1)],
]);

const quote = "Every counter in this library has a limit that it never passes, however much is added to it in one step";
rows("finds", [
  ["example-fails example", { run: { ...run, example: { ok: false, output: "TS2322" } } }],
  ["example-runs example", written({ example: { ...lesson.example, fails: true } })],
  ["no-exercise exercise", written({ exercise: null })],
  ["no-citation explanation", written({ explanation: lesson.explanation.replace("[c1]", "") })],
  ["unknown-citation explanation", explained("It stops [c1, c2].")],
  ["shows-no-code explanation", written({ explanation: lesson.explanation.replace(/```.*```/s, "") })],
  ["invented-output explanation", explained("It prints:\n\n```text\n110\n```")],
  [
    "does-not-teach explanation",
    {
      assignment: { ...assignment, passages: [{ text: quote }] },
      ...written({ explanation: `${`- ${quote} [c1]\n`.repeat(6)}\n~~~ts\ncount;\n~~~` }),
    },
  ],
  ["raw-id q1", asked({ explanation: "See p0123456789a." })],
  ["answer-out-of-range q1", asked({ answer: -1 })],
  ["unknown-objective q1", asked({ objective: "o7" })],
  [
    "objective-not-proved quiz",
    {
      assignment: {
        ...assignment,
        objectives: [...assignment.objectives, { id: "o2", statement: "Reset", provedBy: "quiz" }],
      },
    },
  ],
]);

test("an option that ties for longest counts by the chance of picking it", () => {
  const asks = (stem, options) => ({ ...lesson.quiz[0], stem, options, answer: 0 });
  const quiz = [
    asks("Why stop?", ["aaa", "bb", "cc", "d"]),
    lesson.quiz[1],
    asks("When is it full?", ["eee", "fff", "gg", "h"]),
  ];
  expect(found(written({ quiz }))).toEqual(["longest-is-right quiz"]);
});

test("in Terraform, a prediction is about the value of the plan's one output", () => {
  const terraform = { ...assignment, plan: { ...assignment.plan, toolchain: { runtime: "terraform", packages: {} } } };
  const planned = (value) => ({
    ok: true,
    output: `Changes to Outputs:\n  + most = ${value}\n\nYou can apply this plan.`,
  });
  const about = (value) => found({ assignment: terraform, run: { ...run, predictions: [null, planned(value)] } });
  expect(about(7)).not.toContain("wrong-prediction q2");
  expect(about(3)).toContain("wrong-prediction q2");
});
