import { sectionsOf } from "@coursewright/testkit";
import { stackForFile } from "@coursewright/testkit/stack";
import { expect, test } from "vitest";

const { buildLessons, provider } = await stackForFile();

const NO_CHANGE = { explanation: null, example: null, exercise: null, quiz: null };
const complaint = (part, detail, more = {}) => ({
  findings: [{ severity: "blocking", part, needsResearch: false, detail, ...more }],
});

test("a reviewer that never approves ends within three tries, with the problem listed and the part withheld", async () => {
  provider.script = {
    "lesson/.*/review": (_, { step }) => complaint("exercise", `A constant passes at try ${/a(\d)/.exec(step)[1]}.`),
    "lesson/.*/repair": (lesson, { step }) => ({
      ...NO_CHANGE,
      explanation: `${lesson.explanation} ${step.length}${/a(\d)/.exec(step)[1]}`,
    }),
  };
  const course = await buildLessons();

  expect(course.status).toBe("ready");
  expect(provider.steps(/^lesson.*review/)).toHaveLength(3);
  expect(course.lessons[0].problems).toEqual(["The exercise is withheld: A constant passes at try 3."]);
  expect(course.lessonFile(1)).toMatch(/^# The amber counter\n\n> \*\*This lesson did not pass every check/);
  expect(course.lessonFile(1, "exercise/counter.ts")).toBeUndefined();
  expect(course.manifest.units[0].lessons[0]).toMatchObject({ exercise: "withheld", questions: 2 });
});

test("a repair that changes nothing ends the tries, and is not reviewed again", async () => {
  provider.script = {
    "lesson/.*/review": () => complaint("q1", "Two options are right."),
    "lesson/.*/repair": () => NO_CHANGE,
  };
  const course = await buildLessons();

  expect(provider.steps(/^lesson/).sort()).toEqual(
    ["a1/exercise", "a1/review", "a1/write", "a2/repair"].map((step) => `lesson/u1-l1/r0/${step}`),
  );
  expect(JSON.parse(course.lessonFile(1, "quiz.json")).map(({ id }) => id)).toEqual(["q2"]);
});

test("a rewrite gets the complaints but not the draft; the last attempt ships, not the best: repair, and keep the best", async () => {
  provider.script = {
    "lesson/.*/a1/review": () => complaint("q2", "It is vague."),
    "lesson/.*/review": (_, { step }) => complaint("explanation", `It got worse at ${step}.`),
    "lesson/.*/repair": (lesson, { step }) => ({
      ...NO_CHANGE,
      explanation: `${lesson.explanation} Worse at ${step}.`,
    }),
  };
  const course = await buildLessons();

  expect(course.lessonFile(1)).not.toContain("Worse");
  expect(course.lessons[0].problems).toEqual(["A quiz question is withheld: It is vague."]);
});

test("a reviewer passes all its own model's lessons; another passes none: a different model reviews, and only blocking findings block", async () => {
  provider.script = { "lesson/.*/review": () => complaint("example", "It could be shorter.", { severity: "advice" }) };
  const course = await buildLessons();

  expect(course.events).not.toContain("lesson.revise");
  expect(course.lessons[0].problems).toEqual([]);
  const [writer, reviewer] = ["write", "review"].map((step) => provider.request(`lesson/u1-l1/r0/a1/${step}`).model);
  expect(reviewer).not.toBe(writer);
});

test("a lesson goes back to research once, and the new claim attaches to it alone", async () => {
  provider.script = {
    "lesson/u1-l1/.*/review": (_, { step }) =>
      complaint("explanation", `Say how long amber has been in Tally (${step}).`, { needsResearch: true }),
    "research/u1-l1/.*/turn-1": (_, request) => {
      const [id] = /p[0-9a-f]{9}(?= \(docs\/amber.md.*History)/.exec(request.input);
      return { claims: [{ objective: "o1", text: "Amber is as old as Tally.", passages: [id] }], lookups: [] };
    },
  };
  const course = await buildLessons({ lessons: 2 });

  expect(course.events.filter((name) => name === "research.revise")).toHaveLength(1);
  expect(sectionsOf(provider.request("lesson/u1-l1/r1/a1/repair"), "claims").map(({ id }) => id)).toEqual(["c1", "c3"]);
  expect(course.lessonFile(1)).toContain("Amber is as old as Tally.");
  expect(course.lessonFile(2)).not.toContain("Amber");
  expect(course.status).toBe("ready");
});

test("an answer index outside the options is a finding, not a crash after the money is spent", async () => {
  const outside = (lesson) => ({ ...lesson, quiz: lesson.quiz.with(0, { ...lesson.quiz[0], answer: 4 }) });
  provider.script = { "lesson/.*/(write|repair)": outside };
  const course = await buildLessons({ review: false });

  expect(course.status).toBe("ready");
  expect(course.lessons[0].problems).toEqual([
    "A quiz question is withheld: Its answer is 4, and its options run from 0 to 3.",
  ]);
  expect(provider.steps(/review|support|coverage/)).toEqual([]);
});

test("ids of 11 or 13 characters, several in one bracket, raw ids in a quiz explanation: no raw id reaches a learner", async () => {
  provider.script = {
    "lesson/.*/(write|repair)": (lesson) => ({
      ...lesson,
      explanation: `${lesson.explanation} It stops [c1, c7; p0123456789]. See p0123456789ab and [p0123456789ab c1], as c1 says.`,
      quiz: lesson.quiz.with(0, { ...lesson.quiz[0], explanation: "As c1 says [c1]." }),
    }),
  };
  const course = await buildLessons({ review: false });

  expect(sectionsOf(provider.request("lesson/u1-l1/r0/a2/repair"), "findings").map(({ part }) => part)).toEqual([
    "explanation",
    "explanation",
    "q1",
  ]);
  const shown = [course.lessonFile(1), course.lessonFile(1, "quiz.json"), course.lessonFile(1, ".answers/quiz.json")];
  expect(shown.join("\n").replace(/\]\([^)]*\)/g, "]")).not.toMatch(/\b(c\d|p0123)/);
  expect(course.lessonFile(1)).toContain("It stops [[1]](");
});

test("paths like ../x or /x, two that differ only in case, an invented lock file: refused before anything is written", async () => {
  const paths = ["../x.ts", "/x.ts", "Counter.ts", "package-lock.json"];
  provider.script = {
    "lesson/.*/(write|repair)": (lesson) => ({
      ...lesson,
      exercise: {
        ...lesson.exercise,
        files: [...lesson.exercise.files, ...paths.map((path) => ({ path, content: "" }))],
      },
    }),
  };
  const course = await buildLessons({ review: false });

  for (const path of paths) expect(course.lessons[0].problems.join()).toContain(path);
  expect([...course.files.keys()].filter((path) => /x\.ts|lock|exercise/.test(path))).toEqual([]);
});
