import { sectionOf, sectionsOf, tallyDocs } from "@coursewright/testkit";
import { stackForFile } from "@coursewright/testkit/stack";
import { expect, test } from "vitest";

const { build, call, provider, upload } = await stackForFile();

const needs = (detail) => ({ findings: [{ severity: "blocking", part: "plan", needsResearch: true, detail }] });
const claimsOf = (request) => sectionsOf(request, "objectives(?:, with their claims)?").flatMap(({ claims }) => claims);

test("a review asks for a few more facts: the plan goes back to research, only the gap is researched, and no fact is lost", async () => {
  provider.script = {
    "plan/r0/a1/review": () => needs("Nothing covers the juniper counter."),
    "research/r1/a1/gap": () => ({
      objectives: [{ existing: null, statement: "Respect the juniper limit", task: "t1", queries: ["juniper"] }],
    }),
  };
  const course = await build({ lessons: 3 });

  expect(course.status).toBe("ready");
  const before = claimsOf(provider.request("plan/r0/a1/review"));
  expect(before).toHaveLength(3);
  expect(claimsOf(provider.request("plan/r1/a1/repair"))).toEqual([...before, "The juniper counter stops at 200."]);
  expect(sectionOf(provider.request("plan/r1/a1/repair"), "findings")).toContain("Nothing covers the juniper counter.");
  expect(provider.steps(/^research\/r1/)).toEqual(
    ["gap", "area-1/turn-1", "support-1"].map((step) => `research/r1/a1/${step}`),
  );
  expect(sectionsOf(provider.request("research/r1/a1/support-1"), "claims")).toHaveLength(1);
  const facts = course.manifest.units[0].lessons.flatMap((lesson) => lesson.facts.map(({ text }) => text));
  expect(facts.sort()).toEqual([...before, "The juniper counter stops at 200."]);
});

test("a plan that is never approved goes back to research twice, gets three tries, and ships with its problem listed", async () => {
  provider.script = { "plan/.*/review": (_, { step }) => needs(`Still not enough at ${step}.`) };
  const course = await build();

  expect(provider.steps(/^plan.*review/).map((step) => step.slice(5, 10))).toEqual([
    "r0/a1",
    "r1/a1",
    "r2/a1",
    "r2/a2",
    "r2/a3",
  ]);
  expect(course.status).toBe("ready");
  expect(course.files.get("README.md")).toContain("Still not enough at plan/r2/a3/review.");
});

test("a plan with too many lessons is sent back by code alone, and is never paid for in full", async () => {
  provider.script = {
    "plan/.*/(write|repair)": (plan) => ({ ...plan, units: [...plan.units, ...plan.units, ...plan.units] }),
  };
  const course = await build({ lessons: 2 });

  expect(provider.steps(/^plan/)).toEqual(["plan/r0/a1/write", "plan/r0/a2/repair"]);
  expect(course.lessons).toHaveLength(2);
  expect(course.outline.problems).toContain("The plan has 6 lessons, and the learner has room for 2.");
});

test("a subject with no runtime gets self-checked exercises, and says so", async () => {
  const work = { kind: "self-check", checklist: ["Has a number", "Names the room"], answer: "Six, in the hall." };
  provider.script = {
    "plan/.*/write": (plan) => ({ ...plan, runtime: null }),
    "/steps": (sound) => ({ ...sound, files: [], tests: [], steps: sound.steps.map((step) => ({ ...step, work })) }),
  };
  const course = await build();

  expect(course.events).not.toContain("exercise.submitted");
  expect(course.manifest.units[0].lessons[0]).toMatchObject({ state: "ready", exercise: "self-checked", questions: 3 });
  expect(course.files.get("README.md")).toContain("No runtime can check this subject");
  expect(course.lessonFile(1)).toContain("- [ ] Names the room");
  expect(course.lessonFile(1)).not.toContain("Six");
  expect(course.lessonFile(1, ".answers/solution/answer.md")).toContain("Six, in the hall.\n");
});

test("a certification course ends in scenario questions weighted as the exam is", async () => {
  // A right answer starts with its question's name. The first set has two to a question.
  const setsOn = (objective, count) => ({
    typed: [],
    sets: Array.from({ length: count }, (_, set) => ({
      objective,
      questions: [..."abcd".slice(set === 0 ? 1 : 0)].map((letter) => ({
        ...{ stem: `${objective}x${set}${letter}`, explanation: "So." },
        right: ["one", "two"].slice(set === 0 ? 0 : 1).map((word) => `${objective}x${set}${letter} ${word}`),
      })),
    })),
  });
  provider.script = {
    intake: (sound) => ({ ...sound, certification: "Tally Associate" }),
    outline: (sound) => ({
      ...sound,
      areas: sound.areas.map((area, index) => ({
        ...area,
        title: ["Limits", "History"][index],
        examWeight: [75, 25][index],
      })),
    }),
    "plan/.*/repair": (plan) => {
      const [first, last] = plan.units[0].lessons;
      const exam = {
        ...last,
        kind: "exam",
        exercise: null,
        objectives: ["o1", "o2"],
      };
      return { ...plan, units: [{ title: "Counters", lessons: [first, exam] }] };
    },
    "u1-l2/.*/quiz-1": (_, { step }) => setsOn("o1", step.endsWith("again-1") ? 9 : 6),
    "u1-l2/.*/quiz-2": () => setsOn("o2", 3),
  };
  const docs = [
    await upload({ ...tallyDocs(), "exam.md": "# Exam guide\n\n## Domains\n\n- Limits (75%)\n- History (25%)\n" }),
  ];
  const course = await build({ lessons: 2, docs });

  expect(sectionOf(provider.request("plan/r0/a2/repair"), "findings")).toContain("must be of the kind exam");
  expect(provider.request("lesson/u1-l2/r0/a1/quiz-1/again-1").input).toContain("The number of sets must be 9");
  expect(course.lessons[1].problems).toEqual([]);
  expect(JSON.parse(course.lessonFile(2, "quiz.json"))).toHaveLength(12);

  const exams = `/v1/courses/${course.id}/exams`;
  const paper = await (await call("POST", exams, { questions: 8 })).json();
  expect(JSON.stringify(paper)).not.toMatch(/"right"|So\./);
  expect(new Set(paper.questions.map(({ options }) => options.toSorted().join())).size).toBe(8);
  const answers = paper.questions.flatMap(({ id, stem, options }) =>
    stem.includes("o1x")
      ? { question: id, choice: [...options.keys()].filter((place) => options[place].startsWith(stem.trim())) }
      : [],
  );
  expect((await (await call("POST", `${exams}/${paper.id}`, { answers })).json()).parts).toEqual([
    { title: "History", score: 0, of: 2, practise: "u1-l2" },
    { title: "Limits", score: 6, of: 6, practise: null },
  ]);
  expect((await call("POST", `${exams}/${paper.id}`, { answers })).status).toBe(409);
});
