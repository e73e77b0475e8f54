import { wholeProgram } from "@coursewright/contracts";
import { tallyLesson } from "@coursewright/testkit";
import { expect, test } from "vitest";
import { checkLesson } from "./check-lesson.ts";

const planned = { id: "u1-l2", kind: "lesson", teaches: ["limits"] };
const lessons = [{ id: "u1-l1", teaches: ["`addOne`"] }, planned, { id: "u1-l3", teaches: ["`resetAll` and `min`"] }];
const assignment = {
  brief: { steps: 3 },
  objectives: [{ id: "o1", statement: "Count" }],
  claims: [{ id: "c1", text: "It stops at 110." }],
  passages: [],
  planned,
  plan: { toolchain: { runtime: "typescript", packages: {} }, units: [{ lessons }] },
};
const lesson = tallyLesson(assignment);
const [first, second] = lesson.steps;
const ran = (program, output, ok = true) => ({
  run: { exercise: null, programs: [{ code: wholeProgram(program), ok, output }] },
});
const found = (work) =>
  checkLesson({ assignment, lesson, run: null, ...work }).map(({ check, part }) => `${check} ${part}`);

const written = (changes) => ({ lesson: { ...lesson, ...changes } });
const asked = (changes, index = 0) => written({ quiz: lesson.quiz.with(index, { ...lesson.quiz[index], ...changes }) });
const set = (changes, index = 0) =>
  written({ steps: lesson.steps.with(index, { ...lesson.steps[index], ...changes }) });
const explained = (more) => set({ idea: `${first.idea} ${more}` });
const solved = (code) =>
  written({ files: lesson.files.map((file) => ({ ...file, content: file.content.replace("Math.min", code) })) });
const ruled = (task, uses) => set({ task, work: { ...first.work, rule: { uses, avoids: [] } } });
const ANSWER = "`return Math.min(count + more, 110);`";

test.each([
  {},
  ran(second.work.program, "7\n"),
  explained("Use `list[c9]`."),
  explained("On AWS, run `learn lab -- terraform apply`."),
  explained("With no cloud in it, run `terraform apply`."),
  written({ uses: ["AddOne"] }),
  solved("addOne"),
  ruled("Use `min`.", ["min"]),
  set({ idea: `${lesson.steps[2].idea} You wrote ${ANSWER}` }, 2),
  asked({ right: ["`full`"], wrong: ["`Full`", "`Idle!`", "`No`"] }),
  written({
    quiz: ["110", "109"].map((right, index, both) => ({
      ...{ ...lesson.quiz[0], stem: `Does it hold 110 or 109, if ${index ? "109" : "110"} are added?` },
      ...{ right: [right], wrong: both.toSpliced(index, 1) },
    })),
  }),
])("a sound lesson has no finding: %#", (work) => {
  expect(found(work)).toEqual([]);
});

const rows = (row, cases) => test.each(cases)(`${row}: %s`, (finding, work) => expect(found(work)).toEqual([finding]));

rows("the example, task, hint or failure message contains the solution", [
  ["solution-is-shown step-1", set({ example: { ...first.example, code: ANSWER } })],
  ["solution-is-shown step-1", explained("`return Math.min( count+more, 110 )`")],
  ["solution-is-shown step-1", set({ task: ANSWER })],
  ["solution-is-shown step-1", set({ hints: ["Think.", ANSWER] })],
  ["solution-is-shown step-1", written({ tests: [{ path: "a.test.ts", content: `assert.ok(x, ${ANSWER});` }] })],
  ["first-hint-is-code step-1", set({ hints: ["```ts\nMath.min\n```", "Think."] })],
]);

rows("an exercise needs what comes later; a recap names what was never taught", [
  ["needs-a-later-lesson step-1", solved("resetAll")],
  ["concept-not-taught lesson", written({ uses: ["generics"] })],
]);

rows("a lesson points at real AWS, or assumes an emulator that nobody set up", [
  ["could-cost-money step-1", explained("For the `aws_vpc`, run `terraform init && terraform apply`.")],
  ["could-cost-money step-1", set({ task: "Then run `aws s3 mb s3://mine`." })],
  ["could-cost-money step-1", explained("Run `curl http://localhost:4566`.")],
]);

rows('options equal but for case; one fact asked three ways; "Option B" in an explanation', [
  ["same-options q1", asked({ right: ["Full"], wrong: ["full", "Idle", "Gone"] })],
  [
    "same-question q5",
    written({ quiz: [...lesson.quiz, { ...lesson.quiz[0], stem: "After adding 111 to 0, the counter holds what?" }] }),
  ],
  ["names-a-position q1", asked({ explanation: "Option B forgets the limit." })],
]);

rows("an answer that is typed comes from running its program", [
  ["wrong-prediction q2", ran(lesson.quiz[1].program, "3")],
  ["wrong-prediction step-2", ran(second.work.program, "3")],
  ["wrong-prediction step-2", ran(second.work.program, "7", false)],
]);

const words = (count) => "word ".repeat(count);
rows("a step is short", [
  ["step-is-long step-3", set({ task: words(330) }, 2)],
  ["slow-start lesson", ran(first.example, words(150))],
  ["steps-are-long lesson", written({ steps: lesson.steps.map((step) => ({ ...step, task: words(180) })) })],
]);

const quote = "Every counter in this library has a limit that it never passes, however much is added to it in one step";
rows("finds", [
  ["example-fails step-1", ran(first.example, "TS2322", false)],
  ["example-runs step-1", { ...ran(first.example, ""), ...set({ example: { ...first.example, shows: "error" } }) }],
  ["no-citation step-1", set({ idea: first.idea.replace("[c1]", "") })],
  ["unknown-citation step-1", explained("It stops [c1, c2].")],
  ["shows-no-code lesson", set({ example: null })],
  ["code-is-not-run step-1", explained("It prints:\n\n```text\n110\n```")],
  [
    "does-not-teach step-1",
    { assignment: { ...assignment, passages: [{ text: quote }] }, ...set({ idea: `${quote} [c1]` }) },
  ],
  ["no-wrong-answer step-1", set({ work: { ...first.work, wrong: [] } })],
  ["wrong-kind step-1", set({ work: { ...first.work, kind: "do" } })],
  ["rule-is-unfair step-1", ruled("Make it stop.", ["min"])],
  ["rule-is-unfair step-1", ruled("Use `return`.", ["return"])],
  ["raw-id q1", asked({ explanation: "See p0123456789a." })],
  ["objective-not-practised lesson", written({ steps: lesson.steps.map((step) => ({ ...step, objectives: ["o7"] })) })],
]);

test("in Terraform, a prediction is about the value of the plan's one output", () => {
  const terraform = { ...assignment, plan: { ...assignment.plan, toolchain: { runtime: "terraform", packages: {} } } };
  const about = (value) =>
    found({
      assignment: terraform,
      ...ran(second.work.program, `Changes to Outputs:\n  + most = ${value}\n\nYou can apply this plan.`),
    });
  expect(about(7)).not.toContain("wrong-prediction step-2");
  expect(about(3)).toContain("wrong-prediction step-2");
});
