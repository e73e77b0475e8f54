import { NO_REPAIR, sectionsOf } from "@coursewright/testkit";
import { stackForFile } from "@coursewright/testkit/stack";
import { expect, test } from "vitest";

const { buildLessons, provider } = await stackForFile();

const changing =
  (number, more) =>
  (sound, { step }) => {
    const own = sound.steps[number - 1];
    return { ...NO_REPAIR, steps: [{ ...own, idea: `${own.idea} ${more} ${step.slice(13, 18)}` }] };
  };
const judgedIn = (step) =>
  sectionsOf(provider.request(`lesson/u1-l1/${step}/verdict`), "parts to judge").map(({ part }) => part);
const complaint = (part, detail, more = {}) => ({
  findings: [{ severity: "blocking", part, needsResearch: false, detail, ...more }],
});

test("a reviewer that never approves ends within three tries, with the step withheld and its code given", async () => {
  provider.script = {
    "/verdict": (_, { step }) => complaint("step-3", `It says that Tally is blue, at ${step}.`),
    "/mend": changing(3, "Tally is blue."),
  };
  const course = await buildLessons();

  expect([course.status, course.lessons[0].problems]).toEqual(["ready", ["Step 3 is withheld (model review)."]]);
  expect(["r0/a1", "r0/a2", "r0/a3"].map((step) => judgedIn(step).length)).toEqual([11, 1, 1]);
  expect(course.lessonFile(1)).toMatch(/^# The amber counter\n\n> \*\*This lesson did not pass every check/);
  expect([...course.files.values()].join()).not.toMatch(/blue|TODO\(step-3/);
  expect(course.lessonFile(1, "exercise/counter.ts")).toContain("count >= 110");
});

test("a repair that changes nothing ends the tries, and is not reviewed again", async () => {
  provider.script = { "/verdict": () => complaint("q1", "Two options are right."), "/mend": () => NO_REPAIR };
  const course = await buildLessons();

  expect(provider.steps(/^lesson/)).toEqual(
    ["a1/steps", "a1/quiz-1", "a1/verdict", "a2/mend"].map((step) => `lesson/u1-l1/r0/${step}`),
  );
  expect(JSON.parse(course.lessonFile(1, "quiz.json")).map(({ id }) => id)).toEqual(["q2", "q3", "q4"]);
});

test("a rewrite gets the complaints but not the draft; the last attempt ships, not the best: repair, and keep the best", async () => {
  provider.script = {
    "a1/verdict": () => complaint("q2", "It is vague."),
    "/verdict": (_, { step }) => complaint("step-1", `It got worse at ${step}.`),
    "/mend": changing(1, "Worse."),
  };
  const course = await buildLessons();

  expect(course.lessonFile(1)).not.toContain("Worse");
  expect(course.lessons[0].problems).toEqual(["A quiz question is withheld (model review)."]);
});

test("a part that code blocked gets its full review once it is repaired, and the repair is sent no passage", async () => {
  provider.script = {
    "/steps": (sound) => ({ ...sound, steps: sound.steps.with(1, { ...sound.steps[1], idea: "It is so." }) }),
  };
  const course = await buildLessons();

  expect([judgedIn("r0/a1").includes("step-2"), judgedIn("r0/a2"), course.lessons[0].problems]).toEqual([
    false,
    ["step-2"],
    [],
  ]);
  expect(
    ["r0/a1/steps", "r0/a1/verdict", "r0/a2/mend"].map((step) =>
      provider.request(`lesson/u1-l1/${step}`).input.includes("whatever is added"),
    ),
  ).toEqual([true, false, false]);
});

test("a reviewer passes all its own model's lessons; another passes none: a different model reviews, and only blocking findings block", async () => {
  provider.script = { "lesson/.*/verdict": () => complaint("step-1", "It could be shorter.", { severity: "advice" }) };
  const course = await buildLessons();

  expect(course.events).not.toContain("lesson.revise");
  expect(course.lessons[0].problems).toEqual([]);
  const [writer, reviewer] = ["steps", "verdict"].map((step) => provider.request(`lesson/u1-l1/r0/a1/${step}`).model);
  expect(reviewer).not.toBe(writer);
});

test("a lesson goes back to research once, and the new claim attaches to it alone", async () => {
  provider.script = {
    "lesson/u1-l1/.*/verdict": (_, { step }) =>
      complaint("step-2", `Say how long amber has been in Tally (${step}).`, { needsResearch: true }),
    "research/u1-l1/.*/turn-1": (_, request) => {
      const [id] = /p[0-9a-f]{9}(?= \(docs\/amber.md.*History)/.exec(request.input);
      return { claims: [{ objective: "o1", text: "Amber is as old as Tally.", passages: [id] }], lookups: [] };
    },
  };
  const course = await buildLessons({ lessons: 2 });

  expect(course.events.filter((name) => name === "research.revise")).toHaveLength(1);
  expect(sectionsOf(provider.request("lesson/u1-l1/r1/a1/mend"), "claims").map(({ id }) => id)).toEqual(["c1", "c3"]);
  expect(course.lessonFile(1)).toContain("Amber is as old as Tally.");
  expect(course.lessonFile(2)).not.toContain("Amber");
  expect(course.status).toBe("ready");
});

test("ids of 11 or 13 characters, several in one bracket, raw ids in a quiz explanation: no raw id reaches a learner", async () => {
  provider.script = {
    "/steps": (sound) => ({
      ...sound,
      steps: sound.steps.with(1, {
        ...sound.steps[1],
        idea: `${sound.steps[1].idea} It stops [c1, c7; p0123456789]. See p0123456789ab and [p0123456789ab c1], as c1 says.`,
      }),
    }),
    "/quiz-1": ({ sets, typed }) => ({ sets, typed: typed.with(0, { ...typed[0], explanation: "As c1 says [c1]." }) }),
    "/mend": () => NO_REPAIR,
  };
  const course = await buildLessons({ review: false });

  expect(sectionsOf(provider.request("lesson/u1-l1/r0/a2/mend"), "findings").map(({ part }) => part)).toEqual([
    "step-2",
    "step-2",
    "q2",
  ]);
  const shown = [course.lessonFile(1), course.lessonFile(1, "quiz.json"), course.lessonFile(1, ".answers/quiz.json")];
  expect(shown.join("\n").replace(/\]\([^)]*\)/g, "]")).not.toMatch(/\b(c\d|p0123)/);
  expect(provider.steps(/verdict|support|coverage/)).toEqual([]);
});

test("paths like ../x or /x, two that differ only in case, an invented lock file: refused before anything is written", async () => {
  const paths = ["../x.ts", "/x.ts", "Counter.ts", "package-lock.json"];
  provider.script = {
    "/steps": (sound) => ({ ...sound, files: [...sound.files, ...paths.map((path) => ({ path, content: "x" }))] }),
    "/mend": () => NO_REPAIR,
  };
  const course = await buildLessons({ review: false });

  for (const path of paths)
    expect(provider.request("lesson/u1-l1/r0/a2/mend").input.split('name="findings"')[1]).toContain(path);
  expect(course.lessons[0]).toMatchObject({ state: "failed", problems: [expect.stringContaining("exercise-layout")] });
  expect([...course.files.keys()].filter((path) => /x\.ts|lock|exercise/.test(path))).toEqual([]);
});
