import { sectionOf } from "@coursewright/testkit";
import { stackForFile } from "@coursewright/testkit/stack";
import { expect, test } from "vitest";

const { build, call, provider, steer } = await stackForFile();

const learner = (step) => JSON.parse(sectionOf(provider.request(step), "learner"));

test("asks four questions, and plans as many lessons as the learner's time allows", async () => {
  const asked = await build({ skipQuestions: false, lessons: undefined });
  expect(asked).toMatchObject({ status: "waiting", stage: "questions" });
  expect(asked.questions.map(({ id }) => id)).toEqual(["startingPoint", "goal", "time", "team"]);

  const course = await steer(asked.id, "answers", { answers: { time: "2 hours", startingPoint: "I can add" } });
  expect(course.lessons).toHaveLength(3);
  expect(learner("lesson/u1-l3/r0/a1/steps").startingPoint).toBe("I can add");
  expect((await call("POST", `/v1/courses/${asked.id}/answers`, { answers: {} })).status).toBe(409);
});

test("the learner's team pins shared modules, which the docs barely mention: it is asked at intake, and taught by an exercise", async () => {
  const team = "We pin shared modules with amber";
  const withoutIt = (lesson) => ({ ...lesson, objectives: ["o2"] });
  provider.script = {
    outline: () => ({
      tasks: [{ statement: "Pin a shared module", fromLearner: true }],
      areas: [
        {
          title: "Pins",
          objectives: ["amber", "birch"].map((name, index) => ({
            statement: `Use ${name}`,
            queries: [name],
            task: index === 0 ? 0 : null,
          })),
        },
      ],
    }),
    "plan/r0/a1/write": (plan) => ({
      ...plan,
      units: [{ title: "Pins", lessons: plan.units[0].lessons.map(withoutIt) }],
    }),
  };
  const asked = await build({ skipQuestions: false });
  expect(asked.questions.map(({ id }) => id)).toEqual(["startingPoint", "goal", "team"]);
  await steer(asked.id, "answers", { answers: { team } });

  expect(learner("research/r0/a1/outline").howTheirTeamUsesIt).toBe(team);
  expect(sectionOf(provider.request("plan/r0/a2/repair"), "findings")).toContain(
    'No exercise proves an objective of the task \\"Pin a shared module\\"',
  );
  const { objectives } = JSON.parse(sectionOf(provider.request("lesson/u1-l1/r0/a1/steps"), "this lesson"));
  expect(objectives[0]).toEqual({ id: "o1", statement: "Use amber" });
  expect(sectionOf(provider.request("lesson/u1-l1/r0/a1/verdict"), "tasks at work")).toContain("Pin a shared module");
});

test("no lesson is paid for until the learner accepts the outline, which they can change", async () => {
  provider.script = { "plan/r1/a1/repair": (plan) => ({ ...plan, title: "Counting sheep" }) };
  const proposed = await build({ confirmPlan: true });
  expect(proposed).toMatchObject({ status: "waiting", stage: "outline", outline: { title: "Counting with Tally" } });
  expect(proposed.forecast.usd).toBeGreaterThan(proposed.spentUsd);

  const changed = await steer(proposed.id, "plan", { change: "Make it about sheep" });
  expect(changed).toMatchObject({ status: "waiting", outline: { title: "Counting sheep" } });
  expect(sectionOf(provider.request("plan/r1/a1/repair"), "the learner's changes")).toContain("Make it about sheep");
  expect(provider.steps(/^lesson/)).toEqual([]);

  const both = await Promise.all([1, 2].map(() => call("POST", `/v1/courses/${proposed.id}/plan`, { accept: true })));
  expect(both.map(({ status }) => status).sort()).toEqual([200, 409]);
  expect((await steer(proposed.id, "resume")).manifest.title).toBe("Counting sheep");
  expect(provider.steps(/^lesson.*steps/)).toHaveLength(1);
});
