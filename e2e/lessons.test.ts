import { NO_REPAIR, sectionOf, sectionsOf, withFirstStep } from "@coursewright/testkit";
import { stackForFile } from "@coursewright/testkit/stack";
import { expect, test } from "vitest";

const { buildLessons, provider } = await stackForFile({ env: { LEARN_SANDBOX: "bubblewrap" } });
const findingsAt = (attempt) => sectionOf(provider.request(`lesson/u1-l1/r0/a${attempt}/mend`), "findings");
const judgedAt = (attempt) => sectionsOf(provider.request(`lesson/u1-l1/r0/a${attempt}/verdict`), "parts to judge");
const withTests = (lesson, edit) => ({
  ...lesson,
  tests: lesson.tests.map((file) => ({ ...file, content: edit(file.content) })),
});
const showing = (code, shows) => ({ example: { before: "", code, after: "", shows } });

test("the example shows two compiler errors and the compiler gives one: the output shown is the tool's own", async () => {
  const example = showing(
    'const seats: number = "ten";\nconst free: unknown = "five";\nconsole.log(seats, free);',
    "error",
  );
  provider.script = {
    "/steps": (lesson) =>
      withFirstStep(lesson, { ...example, task: "It says:\n\n```text\nerror TS2322\nerror TS9999\n```" }),
    "/mend": (repair) => withFirstStep(repair, example),
  };
  const course = await buildLessons();

  expect(findingsAt(2)).toContain("a block of code, which nothing runs");
  expect(course.lessonFile(1).match(/error TS\d+/g)).toEqual(["error TS2322"]);
  expect(course.lessonFile(1)).toContain("It fails:\n\n```text\nexample.ts(1,7)");
  expect(course.files.get("README.md")).toMatch(/Its code was run with TypeScript \d/);
});

test("the docs say one thing and the tool stops with an error: the tool wins, and the lesson notes that the docs are behind", async () => {
  const code = "enum Limit { Amber = 110 }\nconsole.log(Limit.Amber);";
  provider.script = {
    "/steps": (lesson) => withFirstStep(lesson, showing(code, "output")),
    "/mend": (repair) => ({
      ...withFirstStep(repair, showing(code, "error")),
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

test("a correct answer in another style fails: the second solver shows it, and is not asked the same twice", async () => {
  provider.script = {
    "/steps": (lesson) =>
      withTests(lesson, (tests) => `${tests}\ntest("step 1: is declared", () => assert.ok("prototype" in add));\n`),
    "a1/verdict": () => {
      const detail = `A fair answer fails: ${judgedAt(1)[0].secondAnswer.result.tests[0].name}`;
      return { findings: [{ severity: "blocking", part: "step-1", needsResearch: false, detail }] };
    },
  };
  const course = await buildLessons();

  expect(findingsAt(2)).toContain("A fair answer fails: step 1: is declared");
  const solver = provider.request("lesson/u1-l1/r0/a1/solver");
  expect(solver.input).toContain("TODO(step-1)");
  expect(solver.input).not.toMatch(/Math\.min|assert/);
  expect(solver.model).not.toBe(provider.request("lesson/u1-l1/r0/a1/steps").model);
  expect(judgedAt(2)[0]).not.toHaveProperty("secondAnswer");
  expect(provider.steps(/solver/)).toHaveLength(1);
  expect(course.lessons[0].problems).toEqual([]);
});

test("a shortcut that passes sends the step back, and is run again on the repair", async () => {
  const shortcut = (code) => ({ step: 3, cheat: "It misses a count past the limit.", code });
  provider.script = {
    "/shortcutter": () => ({ shortcuts: [shortcut("return count === 110;"), shortcut("return true;")] }),
    "/mend": () => ({
      ...NO_REPAIR,
      edits: [
        {
          path: "counter.test.ts",
          find: "isFull(3), false);",
          replace: "isFull(3), false);\n  assert.ok(isFull(111));",
        },
      ],
    }),
  };
  const course = await buildLessons();

  expect(findingsAt(2)).toContain("count === 110");
  expect(findingsAt(2)).not.toContain("return true");
  // The tests have changed, so they are attacked again. The tasks have not, so they are not solved again.
  expect(provider.steps(/shortcutter|solver|mend/).sort()).toEqual(
    ["a1/shortcutter", "a1/solver", "a2/mend", "a2/shortcutter"].map((step) => `lesson/u1-l1/r0/${step}`),
  );
  expect(course.lessons[0].problems).toEqual([]);
  expect(judgedAt(2).at(-1)).not.toHaveProperty("shortcutsThatStillPass");
});

test("the key of a typed question is what its program really prints", async () => {
  provider.script = {
    "/quiz-1": ({ sets, typed }) => ({ sets, typed: typed.with(0, { ...typed[0], prints: "3" }) }),
    "/mend": (_, request) => ({
      ...NO_REPAIR,
      questions: [{ number: 2, question: { ...sectionsOf(request, "your questions")[1], right: ["117"] } }],
    }),
  };
  const course = await buildLessons();

  expect(findingsAt(2)).toContain("Its program prints this");
  const [question, key] = ["quiz.json", ".answers/quiz.json"].map((path) => JSON.parse(course.lessonFile(1, path))[1]);
  expect(question.stem).toContain("```ts\nconsole.log(Math.max(3, 117));\n```");
  expect(key.answer).toBe("117");
});

test("a lesson whose gap can be skipped is sent back with its draft, and repaired", async () => {
  provider.script = { "/steps": (lesson) => withTests(lesson, (tests) => tests.replace(/.*isFull\(110\).*/, "")) };
  const course = await buildLessons();

  expect(course.events.filter((name) => name.startsWith("lesson."))).toEqual(
    ["assigned", "drafted", "revise", "drafted", "approved"].map((name) => `lesson.${name}`),
  );
  expect(findingsAt(2)).toContain("Every test passes with the gap step-3 left as its stub");
  expect(sectionOf(provider.request("lesson/u1-l1/r0/a2/mend"), "your steps")).toContain("hides a fault");
  expect(judgedAt(1).map(({ part }) => part)).not.toContain("step-3");

  expect(course.lessons[0].problems).toEqual([]);
  expect(course.manifest.units[0].lessons[0].exercise).toBe("verified");
  expect(course.lessonFile(1, "exercise/counter.test.ts")).toContain("isFull(110)");
  expect(course.lessonFile(1, "exercise/counter.ts")).not.toContain("Math.min");
  expect(course.lessonFile(1)).toContain("It prints:\n\n```text\nRoom for 110\n```");
});
