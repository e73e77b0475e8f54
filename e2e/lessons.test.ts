import { sectionOf } from "@coursewright/testkit";
import { stackForFile } from "@coursewright/testkit/stack";
import { expect, test } from "vitest";

const { buildLessons, provider } = await stackForFile({ env: { LEARN_SANDBOX: "bubblewrap" } });

const NO_CHANGE = { explanation: null, example: null, exercise: null, quiz: null };
const findingsAt = (attempt) => sectionOf(provider.request(`lesson/u1-l1/r0/a${attempt}/mend`), "findings");
const withTests = (lesson, edit) => ({
  ...lesson,
  exercise: {
    ...lesson.exercise,
    tests: lesson.exercise.tests.map((file) => ({ ...file, content: edit(file.content) })),
  },
});

test("the example shows two compiler errors and the compiler gives one: the output shown is the tool's own", async () => {
  const code = 'const seats: number = "ten";\nconst free: unknown = "five";\nconsole.log(seats, free);\n';
  provider.script = {
    "lesson/.*/steps": (lesson) => ({
      ...lesson,
      explanation: `${lesson.explanation}\n\nThe compiler reports:\n\n\`\`\`text\nerror TS2322\nerror TS9999\n\`\`\``,
      example: { ...lesson.example, code, fails: true },
    }),
    "lesson/.*/mend": ({ explanation }) => ({ ...NO_CHANGE, explanation }),
  };
  const course = await buildLessons();

  expect(findingsAt(2)).toContain("It shows output that no tool gave");
  expect(course.lessonFile(1).match(/error TS\d+/g)).toEqual(["error TS2322"]);
  expect(course.lessonFile(1)).toContain("The tool rejects it:\n\n```text\nexample.ts(1,7)");
  expect(course.files.get("README.md")).toMatch(/Its code was run with TypeScript \d/);
});

test("the docs say one thing and the tool stops with an error: the tool wins, and the lesson notes that the docs are behind", async () => {
  const code = "enum Limit { Amber = 110 }\nconsole.log(Limit.Amber);\n";
  provider.script = {
    "lesson/.*/steps": (lesson) => ({ ...lesson, example: { ...lesson.example, code } }),
    "lesson/.*/mend": ({ example }) => ({
      ...NO_CHANGE,
      example: { ...example, code, fails: true },
      docsBehind: [{ claim: "c1", instead: "It refuses an enum." }],
    }),
  };
  const course = await buildLessons();

  expect(findingsAt(2)).toContain("TS1294");
  expect(course.lessonFile(1)).toMatch(
    /> \*\*The docs are behind\.\*\* They say: The amber counter stops at 110\. \[\[1\]\].* It refuses an enum\./,
  );
  expect(course.lessons[0].problems).toEqual([]);
});

test("a correct answer in another style fails: the second solver shows it, and the exercise goes back", async () => {
  provider.script = {
    "lesson/.*/steps": (lesson) =>
      withTests(lesson, (tests) => `${tests}\ntest("is declared", () => assert.ok("prototype" in add));\n`),
    "lesson/.*/a1/verdict": (_, request) => {
      const { secondAnswer } = JSON.parse(sectionOf(request, "exercise"));
      const detail = `A fair answer fails: ${secondAnswer.result.tests.find(({ passed }) => !passed).name}`;
      return { findings: [{ severity: "blocking", part: "exercise", needsResearch: false, detail }] };
    },
    "lesson/.*/mend": ({ exercise }) => ({ ...NO_CHANGE, exercise }),
  };
  const course = await buildLessons();

  expect(findingsAt(2)).toContain("A fair answer fails: is declared");
  const solver = provider.request("lesson/u1-l1/r0/a1/solver");
  expect(solver.input).toContain("TODO(add)");
  expect(solver.input).not.toMatch(/Math\.min|assert/);
  expect(solver.model).not.toBe(provider.request("lesson/u1-l1/r0/a1/steps").model);
  expect(sectionOf(provider.request("lesson/u1-l1/r0/a2/verdict"), "exercise")).not.toContain("secondAnswer");
  expect(course.manifest.units[0].lessons[0].exercise).toBe("verified");
});

test("the key of a predict-the-output question is what its program really prints", async () => {
  provider.script = {
    "lesson/.*/steps": (lesson) => ({ ...lesson, quiz: lesson.quiz.with(1, { ...lesson.quiz[1], answer: 1 }) }),
    "lesson/.*/mend": ({ quiz }) => ({ ...NO_CHANGE, quiz }),
  };
  const course = await buildLessons();

  expect(findingsAt(2)).toContain("Its program prints this");
  const [question, key] = ["quiz.json", ".answers/quiz.json"].map((path) => JSON.parse(course.lessonFile(1, path))[1]);
  expect(question.stem).toContain("```ts\nconsole.log(Math.max(3, 7));\n```");
  expect(question.options[key.answer]).toBe("`7`");
  expect(provider.steps(/solve/)).toHaveLength(1);
});

test("a lesson whose gap can be skipped is sent back with its draft, and repaired", async () => {
  provider.script = {
    "a1/write": (lesson) => withTests(lesson, (tests) => tests.replace(/.*isFull\(110\).*/, "")),
    "lesson/.*/a2/mend": (lesson) => ({ ...NO_CHANGE, exercise: lesson.exercise }),
  };
  const course = await buildLessons();

  expect(course.status).toBe("ready");
  expect(course.events.filter((name) => name.startsWith("lesson."))).toEqual([
    "lesson.assigned",
    "lesson.drafted",
    "lesson.revise",
    "lesson.drafted",
    "lesson.approved",
  ]);
  const repair = provider.request("lesson/u1-l1/r0/a2/mend");
  expect(sectionOf(repair, "findings")).toContain("Every test passes with the gap is-full left as its stub");
  expect(sectionOf(repair, "your draft")).toContain("Why a limit");
  expect(sectionOf(provider.request("lesson/u1-l1/r0/a1/verdict"), "exercise")).toBe("");
  expect(course.lessons[0].problems).toEqual([]);
  expect(course.manifest.units[0].lessons[0].exercise).toBe("verified");
  expect(course.lessonFile(1, "exercise/counter.test.ts")).toContain("isFull(110)");
  expect(course.lessonFile(1, "exercise/counter.ts")).not.toContain("Math.min");
  expect(course.lessonFile(1)).toContain("Running it prints:\n\n```text\nRoom for 110\n```");
});
