import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openCourse, renderCourse, writeCourse } from "@coursewright/course";
import { folderStore } from "@coursewright/course/store";
import * as rules from "@coursewright/learning";
import { startTestbed } from "@coursewright/testkit/platform";
import { approvedTally, shippedTally, tallyAnswer } from "@coursewright/testkit/shipped";
import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { databaseStore } from "./database-store.ts";

// The learner's rules, on each store.

const bed = await startTestbed();
const scratch = await mkdtemp(join(tmpdir(), "coursewright-stores-"));
afterAll(() => Promise.all([bed.close(), rm(scratch, { recursive: true })]));

const STORES = {
  async folder(shipped) {
    const root = join(scratch, shipped.manifest.id);
    await writeCourse(root, renderCourse(shipped));
    return folderStore(await openCourse(root));
  },
  database: async (shipped) => databaseStore(bed.db, { courseId: shipped.manifest.id, person: "operator" }, shipped),
};
const L = "u1-l1";
const DAY = 86_400_000;

describe.for(Object.entries(STORES))("on the %s", ([, open]) => {
  let id;
  let versions;
  let store;
  async function ship(change = (lesson) => lesson) {
    versions.push({ lesson: change(approvedTally()), at: new Date() });
    store = await open(shippedTally(id, versions));
  }
  beforeEach(async () => {
    ({ id } = await bed.createCourse());
    versions = [];
    await ship();
  });

  const standing = async () => (await rules.lessonList(store)).lessons[0];
  const view = () => rules.lessonView(store, L);
  const files = async () => Object.fromEntries((await rules.workView(store, L)).files.map((file) => [file.path, file]));
  const save = async (path, content, more) =>
    rules.saveFile(store, L, { path, content, base: (await files())[path]?.digest ?? null, overwrite: false, ...more });
  const earlier = async () =>
    (await rules.earlierWork(store, L)).flatMap((work) => work.files.map((file) => file.content));
  /** The tool is not what is tested here, so its verdict is given: all pass, or the steps up to a number. */
  function check(passed, automatic, lesson = L) {
    const result = {
      outcome: passed === true ? "passed" : "failed",
      tests: [1, 3].map((step) => ({
        name: `step ${step}: adds`,
        passed: passed === true || step <= passed,
        message: "",
      })),
      diagnostics: [],
    };
    return rules.checkWork(store, lesson, async () => ({ result, printed: "hello" }), automatic);
  }
  const hand = (answers, kind = "quiz") => rules.gradeQuiz(store, L, { kind, answers });
  const sit = async (isRight) => hand((await view()).quiz.map((question) => tallyAnswer(question, isRight)));
  const passQuiz = () => sit(true);
  const line = (fields) => ({
    id: crypto.randomUUID(),
    learner: "ada",
    time: "2024-01-01T00:00:00Z",
    lesson: L,
    ...fields,
  });
  const withExercise = (change) => (lesson) => ({
    ...lesson,
    exercise: { ...lesson.exercise, ...change(lesson.exercise) },
  });
  const rebuilt = withExercise(({ files, tests }) => ({
    files: [...files, { path: "limit.ts", content: "export const LIMIT = 110;\n" }],
    tests: tests.map((file) => ({ ...file, content: `${file.content}// stricter\n` })),
  }));

  test("a lesson is done when its exercise and its quiz are passed, and shows no answer before that", async () => {
    expect(JSON.stringify(await view())).not.toMatch(/Math\.min|Two numbers|never passes|"right"|`learn /);
    await expect(rules.takeSolution(store, L)).rejects.toThrow("Try the exercise first");
    await check(false);
    expect((await rules.takeSolution(store, L)).files[0].content).toMatch(/Math\.min[\s\S]*TODO\(step-3/);
    expect((await view()).exercise.lastRun).toMatchObject({ verdict: "Not yet: 0 of 1 test pass.", printed: "hello" });
    await check(true);
    expect(await standing()).toMatchObject({ exercisePassed: true, quizPassed: false, done: false });
    await passQuiz();
    expect(await rules.lessonList(store)).toMatchObject({ lessons: [{ done: true }], current: null });
  });

  test("hints come one at a time, and end", async () => {
    expect(await rules.takeHint(store, L)).toEqual({ hints: ["Two numbers compete for the result."], left: 1 });
    for (const _ of [1, 2]) expect((await rules.takeHint(store, L)).left).toBe(0);
    expect(await store.log()).toHaveLength(2);
  });

  test("steps come one at a time, each with its own hints, and a failure is told of its own step alone", async () => {
    await rules.takeHint(store, L);
    expect(await check(1)).toMatchObject({
      verdict: "Passed: step 1.",
      failures: [],
      further: { step: "step-3", passedSteps: [] },
    });
    expect((await view()).exercise).toMatchObject({ step: "step-2", hints: [], attempted: false });
    expect(await rules.checkPrediction(store, L, "3")).toMatchObject({
      passed: false,
      mistake: "That is the smaller.",
    });
    expect((await rules.checkPrediction(store, L, " `7` ")).passed).toBe(true);
    expect(await check(1)).toMatchObject({ step: "step-3", verdict: "Not yet: 0 of 1 test pass." });
    expect((await check(false)).verdict).toBe("Not yet: step 1 no longer passes.");
  });

  test("a step that took help comes back in a scratch copy, with the earlier ones done, until it is passed without", async () => {
    const owed = async () =>
      rules.drillsOf(await store.lessons(), rules.timelineOf(await store.log())).map(({ drill }) => drill);
    await check(1);
    await rules.checkPrediction(store, L, "7");
    await rules.takeHint(store, L);
    await save("counter.ts", "// mine");
    await check(true);
    expect(await owed()).toEqual(["u1-l1-s3-r1"]);
    expect((await rules.workView(store, "u1-l1-s3-r1")).files[0].content).toMatch(/Math\.min[\s\S]*TODO\(step-3/);

    await rules.takeHint(store, "u1-l1-s3-r1");
    await check(true, false, "u1-l1-s3-r1");
    expect(await owed()).toEqual(["u1-l1-s3-r2"]);
    await check(true, false, "u1-l1-s3-r2");
    expect([await owed(), (await files())["counter.ts"].content]).toEqual([[], "// mine"]);
  });

  test("a skipped lesson is never shown as passed, and testing out takes the hardest step and the quiz", async () => {
    await rules.markSkipped(store, L);
    expect(await rules.lessonList(store)).toMatchObject({ lessons: [{ skipped: true, done: false }], current: null });
    await check(true, false, (await view()).testOut.drill);
    expect([(await view()).testOut.next, (await standing()).done]).toEqual(["quiz", false]);
    await passQuiz();
    expect(await standing()).toMatchObject({ done: true, testedOut: true, skipped: false, exercisePassed: false });
  });

  test("a milestone's reference takes the place of the learner's project, which is kept", async () => {
    await expect(rules.takeReference(store, L)).rejects.toThrow("Only a milestone");
    ({ id } = await bed.createCourse());
    versions = [];
    await ship((lesson) => ({ ...lesson, milestone: { first: L, kept: [], start: null } }));
    await save("counter.ts", "// mine");
    await rules.takeReference(store, L);
    expect([(await files())["counter.ts"].content.includes("count >= 110"), (await earlier()).slice(0, 1)]).toEqual([
      true,
      ["// mine"],
    ]);
  });

  test("a retake asks another question, and the key that a failed try shows never passes the next", async () => {
    const asked = new Set();
    for (let round = 0; round < 6; round++) {
      const { quiz } = await view();
      expect((await view()).quiz).toEqual(quiz);
      await sit(false);
      for (const question of (await view()).quiz) {
        asked.add(question.id);
        const before = quiz.find((each) => each.id === question.id && each.choose > 0);
        if (before) expect(tallyAnswer(question)).not.toEqual(tallyAnswer(before));
      }
    }
    expect([asked.size, (await passQuiz()).passed]).toEqual([4, true]);
  });

  test("an answer to an order that is no longer shown is refused, and not logged", async () => {
    const stale = (await view()).quiz.map((question) => ({ ...tallyAnswer(question), shown: question.shown }));
    await sit(false);
    await expect(rules.gradeQuiz(store, L, { kind: "quiz", answers: stale })).rejects.toThrow("answered elsewhere");
    expect(await store.log()).toHaveLength(1);
  });

  test("a watch's first run unlocks nothing, and saving three times is not being stuck", async () => {
    await check(false, true);
    expect([await rules.hasTried(store, L), await store.log()]).toEqual([false, []]);
    const stuck = async () =>
      rules.placeInCourse(await store.lessons(), rules.timelineOf(await store.log()), new Date()).stuck;
    for (const content of ["// 1", "// 2", "// 3"]) await save("counter.ts", content).then(() => check(false, true));
    expect([await rules.hasTried(store, L), await stuck()]).toEqual([true, null]);
    for (const _ of [1, 2]) await check(false);
    expect(await stuck()).toBe("3 failed checks");
  });

  test("a rebuilt exercise inherits no pass and no hint, says what changed, brings its files and keeps the work", async () => {
    await save("counter.ts", "// mine");
    await rules.takeHint(store, L);
    await check(true);
    await ship(rebuilt);

    expect(await standing()).toMatchObject({
      exercisePassed: false,
      changes: [expect.stringMatching(/rebuilt.*New or changed: limit\.ts, counter\.test\.ts/)],
    });
    expect((await view()).exercise).toMatchObject({ hints: [], attempted: false, lastRun: null });
    expect(await files()).toMatchObject({ "counter.ts": { content: "// mine" }, "limit.ts": { editable: true } });
    expect((await rules.prepareCheck(store, L)).toRun.at(-1).content).toContain("stricter");
    await check(true);
    expect(await standing()).toMatchObject({ exercisePassed: true, changes: [] });
  });

  test("clearer words undo nothing, and an undone rebuild gives the pass back", async () => {
    await check(true);
    await passQuiz();
    await ship((lesson) => ({
      ...lesson,
      steps: lesson.steps.map((step) => ({ ...step, task: `${step.task} Take your time.` })),
    }));
    expect((await standing()).done).toBe(true);
    await ship(rebuilt);
    await ship();
    expect((await standing()).done).toBe(true);
  });

  test("a rewritten question loses its share of a pass", async () => {
    const rewritten = (count) => (lesson) => ({
      ...lesson,
      quiz: lesson.quiz.map((each, index) => (index < count ? { ...each, stem: `And after ${index}?` } : each)),
    });
    await passQuiz();
    await ship(rewritten(1));
    expect((await standing()).quizPassed).toBe(true);
    await ship(rewritten(2));
    expect(await standing()).toMatchObject({
      quizPassed: false,
      changes: [expect.stringContaining("2 new questions")],
    });
  });

  test("a line with no digest counts for the lesson of its own time", async () => {
    await store.append([line({ kind: "check", passed: true }), line({ kind: "hint", hint: 1 })]);
    expect([(await standing()).exercisePassed, (await view()).exercise.hints.length]).toEqual([true, 1]);
    await ship(rebuilt);
    expect([(await standing()).exercisePassed, (await view()).exercise.hints.length]).toEqual([false, 0]);
    await store.append([line({ kind: "check", passed: true, time: new Date(Date.now() + 1000).toISOString() })]);
    expect((await standing()).exercisePassed).toBe(true);
  });

  test.for(["+275760-09-13T00:00:00.000Z", "9999-12-31T00:00:00Z", "-000001-01-01T00:00:00Z", "soon"])(
    "a line dated %s breaks nothing, and blocks no later pass",
    async (time) => {
      const answers = [{ question: "q1", correct: false }];
      await store.append([
        line({ kind: "quiz", answers }),
        line({ kind: "quiz", answers, time }),
        line({ kind: "reset", time }),
      ]);
      await check(true);
      expect(await rules.lessonList(store)).toMatchObject({
        lessons: [{ exercisePassed: true }],
        due: [{ lesson: L }],
      });
    },
  );

  test("a missed question brings another on its objective the next day, which rests once it is reviewed", async () => {
    const time = new Date(Date.now() - 2 * DAY).toISOString();
    await store.append([line({ kind: "quiz", time, answers: [{ question: "q1", correct: false }] })]);
    expect((await rules.lessonList(store)).due).toEqual([{ lesson: L, question: "q2" }]);
    await hand([{ question: "q2", text: "117" }], "review");
    expect((await rules.lessonList(store)).due).toEqual([]);
  });

  test("of two writers who saw the same text, one is refused, and neither text is lost", async () => {
    const { digest: base } = (await files())["counter.ts"];
    const both = await Promise.all(["// one", "// two"].map((content) => save("counter.ts", content, { base })));
    expect(both.map(({ saved }) => saved).sort()).toEqual([false, true]);
    await save("counter.ts", "// three", { base, overwrite: true });
    expect((await earlier()).sort()).toEqual(["// one", "// three", "// two"]);
  });

  test("what an editor overwrites, and what is typed over an editor's work, can both be brought back", async () => {
    await save("counter.ts", "// typed");
    await store.changeFiles(await store.lesson(L), (all) => rules.withFile(all, "counter.ts", "// edited"));
    await save("counter.ts", "// typed again");
    await save("counter.ts", "// typed again, and more");
    expect((await earlier()).sort()).toEqual(["// edited", "// typed", "// typed again, and more"]);
  });

  test("starting over keeps every file, and an earlier version brings them all back", async () => {
    await save("counter.ts", "// mine");
    await save("lib/helper.ts", "// also mine");
    await check(true);
    await save("counter.ts", "// later");
    await rules.startOver(store, L);
    expect(Object.keys(await files())).toEqual(["counter.ts", "counter.test.ts"]);
    expect([(await standing()).exercisePassed, (await view()).exercise.lastRun]).toEqual([false, null]);

    const versions = await rules.earlierWork(store, L);
    expect(await earlier()).toContain("// later");
    await rules.bringBack(store, L, versions.find(({ passed }) => passed).id);
    expect(await files()).toMatchObject({ "counter.ts": { content: "// mine" }, "lib/helper.ts": { added: true } });
  });

  test.for(["counter.test.ts", "package.json", "../x.ts", ".npmrc", "Counter.ts", "counter.ts/a.ts", "a.exe"])(
    "%s cannot be written",
    async (path) => {
      const before = await files();
      await expect(save(path, "x", { overwrite: true })).rejects.toBeInstanceOf(rules.Refusal);
      expect(await files()).toEqual(before);
    },
  );

  test("the tutor is sent the learner's code, and no data file that they added", async () => {
    for (const path of ["helper.ts", "terraform.tfvars", "credentials.json"]) await save(path, "x");
    expect((await rules.attemptForTutor(store, L)).files.map(({ path }) => path)).toEqual(["counter.ts", "helper.ts"]);
  });

  test("a self-checked answer is the learner's own file, and their own verdict", async () => {
    const work = { kind: "self-check", checklist: ["It names the limit.", "It is short."], answer: "It stops." };
    ({ id } = await bed.createCourse());
    versions = [];
    await ship((lesson) => ({ ...lesson, exercise: null, steps: [{ ...lesson.steps[0], work }] }));
    await expect(rules.prepareCheck(store, L)).rejects.toThrow("Write your own answer first");
    await save("answer.md", "It has a limit.");
    await rules.recordSelfCheck(store, L, true);
    expect([(await files())["answer.md"].content, (await standing()).exercisePassed]).toEqual([
      "It has a limit.",
      true,
    ]);
  });

  test("work from elsewhere is merged file by file, and a file that both edited stays on both sides", async () => {
    const lesson = await store.lesson(L);
    const agreed = rules.ownOf(lesson, lesson.starter);
    let theirs = [
      { path: "counter.ts", content: "// there" },
      { path: "b.ts", content: "// new there" },
    ];
    const elsewhere = {
      agreed,
      files: async () => theirs,
      save: async (path, content) => {
        theirs = rules.withFile(theirs, path, content);
      },
    };
    await save("counter.ts", "// here");
    await save("a.ts", "// new here");

    expect((await rules.syncWork(store, lesson, elsewhere, true)).clashes).toEqual(["counter.ts"]);
    expect(theirs.map(({ content }) => content)).toEqual(["// there", "// new there", "// new here"]);
    expect(await files()).toMatchObject({ "counter.ts": { content: "// here" }, "b.ts": { content: "// new there" } });
    expect(await earlier()).toContain("// there");
  });
});
