import { cp, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { lessonList, lessonView } from "@coursewright/learning";
import { textsUnder } from "@coursewright/testkit/fixtures";
import { shippedTally } from "@coursewright/testkit/shipped";
import { afterEach, beforeEach, expect, test } from "vitest";
import { renderCourse } from "../render/render-course.ts";
import { folderStore } from "./folder-store.ts";
import { findCourseRoot, openCourse } from "./open-course.ts";
import { writeCourse } from "./write-course.ts";

const FORMAT_1 = join(import.meta.dirname, "../../../../fixtures/0.2.0/home/courses/ready");
const FIRST = "units/u1-counters/u1-l1-the-amber-counter";

let root;
beforeEach(async () => {
  root = await mkdtemp(join(tmpdir(), "course-"));
  await cp(FORMAT_1, root, { recursive: true });
});
afterEach(() => rm(root, { recursive: true }));

test("a folder of format 1 opens with all its progress, gains what it lacks, and needs no README after that", async () => {
  const before = textsUnder(root);
  await openCourse(root);
  const after = textsUnder(root);
  expect([...before].filter(([path, text]) => after.get(path) !== text).map(([path]) => path)).toEqual(["course.json"]);
  for (const part of ["exercise", ".answers/starter"])
    expect(after.get(`${FIRST}/${part}/.npmrc`)).toBe("ignore-scripts=true\n");

  await rm(join(root, FIRST, "README.md"));
  const store = folderStore(await openCourse(root));
  expect(await lessonList(store)).toMatchObject({ lessons: [{ done: true }, { done: false }], current: "u1-l2" });
  expect((await lessonView(store, "u1-l2")).exercise).toMatchObject({ hints: [expect.any(String)], attempted: true });
  const { reading, exercise } = await lessonView(store, "u1-l1");
  expect(reading).toMatch(/^Count without passing[\s\S]*The limit is a plain number\.$/);
  expect(exercise.task).toMatch(/^Make `add` stop at 110[\s\S]*the limit is reached\.$/);
});

test("a migrated lesson has the same digests with Windows line endings", async () => {
  const { versions } = (await openCourse(root)).lessons[0];
  await cp(FORMAT_1, root, { recursive: true });
  for (const [path, text] of textsUnder(root)) await writeFile(join(root, path), text.replaceAll("\n", "\r\n"));
  expect((await openCourse(root)).lessons[0].versions).toEqual(versions);
});

test("a self-checked lesson of format 1 keeps its checklist", async () => {
  const manifest = await readFile(join(root, "course.json"), "utf8");
  await writeFile(join(root, "course.json"), manifest.replace('"verified"', '"self-checked"'));
  const task = "Say why.\n\nA good answer does all of this:\n\n- [ ] It names a `limit`\n- [ ] It says why";
  const end = "Run `learn check` when yours does.\n\n## Quiz\n\nRun it.\n\n## Sources\n\n1. A fact\n";
  await writeFile(join(root, FIRST, "README.md"), `# Plan\n\nRead.\n\n## Exercise\n\n${task}\n\n${end}`);

  expect(await folderStore(await openCourse(root)).lesson("u1-l1")).toMatchObject({
    reading: "Read.",
    steps: [{ kind: "self-check", text: task, checklist: ["It names a `limit`", "It says why"] }],
  });
});

test("a damaged lesson of format 1 holds up no other", async () => {
  await rm(join(root, FIRST, ".answers"), { recursive: true });
  const store = folderStore(await openCourse(root));
  await expect(store.lesson("u1-l1")).rejects.toThrow("learn resume");
  expect((await lessonView(store, "u1-l2")).quiz).toHaveLength(2);
});

test.for([
  ["no units", (text) => JSON.stringify({ ...JSON.parse(text), units: [] })],
  [
    "a unit with no lesson",
    (text) => JSON.stringify({ ...JSON.parse(text), units: [{ id: "u1", title: "", lessons: [] }] }),
  ],
  ["half of it", (text) => text.slice(0, 200)],
  ["nothing", () => undefined],
])("a course.json with %s says how to get it back, and that works", async ([, damage]) => {
  const path = join(root, "course.json");
  const damaged = damage(await readFile(path, "utf8"));
  await (damaged === undefined ? rm(path) : writeFile(path, damaged));

  expect(findCourseRoot(join(root, FIRST))).toBe(root);
  await expect(openCourse(root)).rejects.toThrow(/course\.json.*run learn resume/);
  await writeCourse(root, renderCourse(shippedTally("a")));
  expect((await lessonList(folderStore(await openCourse(root)))).lessons).toMatchObject([{ done: true }]);
  expect(await readFile(join(root, FIRST, "exercise/.npmrc"), "utf8")).toBe("ignore-scripts=true\n");
});
