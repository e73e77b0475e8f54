import { NO_REPAIR, sectionOf } from "@coursewright/testkit";
import { callerOf, newPerson } from "@coursewright/testkit/gateway";
import { until } from "@coursewright/testkit/platform";
import { stackForFile, TOKEN } from "@coursewright/testkit/stack";
import { expect, test } from "vitest";

const { buildLessons, provider, settled, steer, url } = await stackForFile();
const owner = callerOf({ url, token: TOKEN });

async function add({ id }, body, person = owner) {
  const path = `/v1/courses/${id}/additions`;
  const addition = await person.json("POST", path, body);
  return until("the addition ends", async () => {
    const state = await person.json("GET", `${path}/${addition.id}`);
    return state.status !== "pending" && state;
  });
}
const lessonsOf = async ({ id }, person = owner) =>
  (await person.json("GET", `/v1/courses/${id}/lessons`)).lessons.map((lesson) => lesson.id);

test("an added lesson goes where it belongs, is billed to the course, and changes no other lesson", async () => {
  const before = await buildLessons({ lessons: 2 });
  expect(await add(before, { topic: "The juniper counter" })).toMatchObject({ status: "ready", lessonId: "u1-l100" });

  const after = await settled(before.id);
  expect(await lessonsOf(before)).toEqual(["u1-l1", "u1-l100", "u1-l2"]);
  expect(after.lessonFile(2)).toContain("The juniper counter stops at 200.");
  expect(
    [...before.files]
      .filter(([path, text]) => after.files.get(path) !== text)
      .map(([path]) => path)
      .sort(),
  ).toEqual([".learn/passages.jsonl", "README.md", "SOURCES.md", "course.json"]);
  expect(after.spentUsd).toBeGreaterThan(before.spentUsd);
  expect(provider.steps(/u1-l100.*verdict/)).toHaveLength(1);
});

test("a member's practice is written from their own failures, paid from their budget, and seen by them alone", async () => {
  const course = await buildLessons();
  const member = await newPerson({ url, token: TOKEN }, "member");
  await owner.json("POST", `/v1/courses/${course.id}/members`, { names: [member.name] });
  await member.json("POST", `/v1/courses/${course.id}/lessons/u1-l1/hints`);

  const { lessonId } = await add(course, { practise: "u1-l1", level: "easier" }, member);
  expect(
    JSON.parse(sectionOf(provider.request(`lesson/${lessonId}/r0/a1/steps`), "this lesson")).practice,
  ).toMatchObject({
    level: "easier",
    failures: [{ asked: expect.stringContaining("Make `add` stop") }],
  });
  expect([await lessonsOf(course, member), await lessonsOf(course)]).toEqual([["u1-l1", lessonId], ["u1-l1"]]);
  expect((await settled(course.id)).spentUsd).toBe(course.spentUsd);
  expect((await member.json("GET", `/v1/courses/${course.id}/cost`)).usd).toBeGreaterThan(0);
});

test.each([
  ["docs do not cover", "Soup", {}],
  ["passed its checks", "juniper", { "/steps": (sound) => ({ ...sound, files: [] }), "/mend": () => NO_REPAIR }],
])("a failed gate says why, and the course is as it was: %s", async (words, topic, script) => {
  const course = await buildLessons();
  provider.script = script;
  expect(await add(course, { topic })).toEqual({ status: "not-added", reason: expect.stringContaining(words) });
  expect(await settled(course.id)).toMatchObject({ status: "ready", files: course.files });
});

test("a spent cap stops an addition and not the course, and the same request goes on once it is raised", async () => {
  const course = await buildLessons();
  await steer(course.id, "resume", { capUsd: course.spentUsd + 0.001 });
  expect((await add(course, { topic: "juniper" })).reason).toMatch(/cap of .* is reached.*--cap/);
  expect(await settled(course.id)).toMatchObject({ status: "ready", files: course.files, spentUsd: course.spentUsd });

  await steer(course.id, "resume", { capUsd: 5 });
  expect(await add(course, { topic: "juniper" })).toMatchObject({ status: "ready", lessonId: "u1-l100" });
});
