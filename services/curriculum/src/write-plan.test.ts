import { sectionOf } from "@coursewright/testkit";
import { stackForFile } from "@coursewright/testkit/stack";
import { expect, test } from "vitest";

const { build, provider } = await stackForFile();
const withLessons = (plan, change) => ({
  ...plan,
  units: [{ title: "Counters", lessons: change(plan.units[0].lessons) }],
});

test("a lesson may have its own runtime, a repair keeps the lessons that it leaves null, and advice reaches its teacher", async () => {
  const advice = { severity: "advice", part: "u1-l2", needsResearch: false, detail: "Supply the store." };
  provider.script = {
    "plan/r0/a1/write": (plan) =>
      withLessons(plan, ([first, last]) => [
        { ...first, title: "Kept" },
        { ...last, runtime: "python" },
      ]),
    "plan/r0/a2/repair": (plan) => withLessons(plan, ([, last]) => [null, { ...last, runtime: "sql" }]),
    "plan/.*/review": () => ({ findings: [advice] }),
  };
  const course = await build({ lessons: 2 });

  expect(sectionOf(provider.request("plan/r0/a2/repair"), "findings")).toContain("names python");
  expect(course.lessons.map(({ title }) => title)).toEqual(["Kept", "The birch counter"]);
  const [first, last] = ["u1-l1", "u1-l2"].map((id) => provider.request(`lesson/${id}/r0/a1/steps`));
  expect([first, last].map(({ instruction }) => instruction.includes("SQLite"))).toEqual([false, true]);
  expect([first, last].map(({ input }) => input.includes(advice.detail))).toEqual([false, true]);
});
