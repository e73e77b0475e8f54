import { stackForFile } from "@coursewright/testkit/stack";
import { expect, test } from "vitest";

const { build, buildLessons, provider, steer } = await stackForFile();

test("lessons are written side by side, and the course is ready once", async () => {
  const all = Promise.withResolvers();
  provider.script = {
    "lesson/.*/steps": (sound) => {
      if (provider.steps(/^lesson/).length === 4) all.resolve();
      return all.promise.then(() => sound);
    },
  };
  const course = await build({ lessons: 4 });

  expect(course.events.filter((name) => name === "course.ready")).toHaveLength(1);
  expect(course.events.at(-1)).toBe("course.ready");
  expect(course.lessonFile(4)).toContain("**Unverified:**");
});

test("one lesson that cannot be written leaves the others whole, and resume tries it again", async () => {
  provider.script = { "u1-l2/r0/a1/quiz-1": () => "I would rather not." };
  const course = await buildLessons({ lessons: 2 });
  expect(course.status).toBe("ready");
  expect(course.lessons.map(({ state }) => state)).toEqual(["ready", "failed"]);
  expect(course.files.get("README.md")).toContain("The birch counter (could not be written)");

  provider.reset();
  expect((await steer(course.id, "resume")).lessons.map(({ state }) => state)).toEqual(["ready", "ready"]);
  expect(provider.steps()).toEqual(["lesson/u1-l2/r0/a1/quiz-1/again-4", "lesson/u1-l2/r0/a1/verdict"]);
});

test.each(["intake/", "research/", "plan/", "lesson/"])(
  "a model that only ever returns nonsense, from %s on, ends the build with a clear message, under the cap",
  async (stage) => {
    provider.script = { [`^${stage}`]: () => "Colourless green ideas sleep furiously." };
    const course = await build({ lessons: 2, capUsd: 1 });

    expect(course.status).toBe("failed");
    expect(course.reason).toMatch(
      /gave no usable reply to \S+ in 4 tries.*Try another model with --model, then run learn resume/,
    );
    expect(course.spentUsd).toBeGreaterThan(0);
    expect(course.spentUsd).toBeLessThan(1);
  },
);

test("the cap is hit at lesson 3, then raised: the first lessons are usable, and no finished call is repeated", async () => {
  const more = "Count on. ".repeat(2600);
  const long = (lesson) => ({
    ...lesson,
    tests: lesson.tests.map((file) => ({ ...file, content: `${file.content}// ${more}` })),
  });
  provider.script = { "lesson/.*/steps": long };
  const price = { input: 0, output: 100 };
  const paused = await buildLessons({ lessons: 5, capUsd: 3.6, price, review: false });
  expect(paused).toMatchObject({ status: "paused", reason: expect.stringContaining("learn resume --cap") });
  expect(paused.lessons.map(({ state }) => state === "ready")).toEqual([true, true, false, false, false]);

  expect((await steer(paused.id, "resume", { capUsd: 20 })).status).toBe("ready");
  expect(provider.steps()).toEqual([...new Set(provider.steps())]);
});

test("a package gets the version that was pinned, and one that does not exist sends the plan back", async () => {
  provider.script = {
    "plan/r0/a1/write": (plan) => ({ ...plan, packages: ["left-pad", "tally.tgz"] }),
    "plan/r0/a2/repair": (plan) => ({ ...plan, packages: ["left-pad"] }),
  };
  const course = await build({ packages: { "left-pad": "1.2.0" } });

  expect(provider.request("plan/r0/a2/repair").input).toContain("There is no package named tally.tgz.");
  expect(JSON.parse(course.lessonFile(1, ".answers/exercise.json")).packages).toEqual({ "left-pad": "1.2.0" });
});
