import { appendFile, mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { openCourse } from "./open-course.ts";
import { mergeAttempts, readProgress } from "./progress.ts";
import { readTree } from "./read-tree.ts";
import { writeCourse } from "./write-course.ts";

let root;
beforeEach(async () => {
  root = await mkdtemp(join(tmpdir(), "course-"));
});
afterEach(() => rm(root, { recursive: true }));

const recordAttempt = (folder, fields) =>
  mergeAttempts(folder, [{ id: crypto.randomUUID(), learner: "ada", time: "2024-01-01", ...fields }]);
const LESSON = "units/u1-a/u1-l1-a";
const course = (name, text) =>
  new Map([
    ...["exercise", ".answers/starter", ".answers/solution"].map((part) => [`${LESSON}/${part}/${name}`, text]),
    [`${LESSON}/.answers/exercise.json`, "{}"],
    [".learn/progress.jsonl", ""],
  ]);

test.each(["../x", "/x", "a/../../x", "a\\..\\x"])(
  "the path %s is refused before anything is written",
  async (path) => {
    await expect(
      writeCourse(
        root,
        new Map([
          ["README.md", ""],
          [path, ""],
        ]),
      ),
    ).rejects.toThrow("could leave its folder");
    expect(await readdir(root)).toEqual([]);
  },
);

test("a rebuilt lesson brings its new files, and leaves an edited one and the progress alone", async () => {
  await writeCourse(root, course("old.ts", "1"));
  await recordAttempt(root, { lesson: "u1-l1", kind: "solution" });
  await writeCourse(root, course("new.ts", "2"));
  expect(await readTree(join(root, LESSON, "exercise"))).toEqual([{ path: "new.ts", content: "2" }]);

  await writeFile(join(root, LESSON, "exercise/new.ts"), "mine");
  await writeCourse(root, course("newer.ts", "3"));
  expect(await readTree(join(root, LESSON, "exercise"))).toEqual([
    { path: "new.ts", content: "mine" },
    { path: "newer.ts", content: "3" },
  ]);
  expect(await readTree(join(root, LESSON, ".answers/starter"))).toEqual([{ path: "newer.ts", content: "3" }]);
  expect((await readProgress(root)).attempts).toHaveLength(1);
});

test("progress logs merge by id, and a line that was cut short costs no other", async () => {
  const path = join(root, ".learn/progress.jsonl");
  await recordAttempt(root, { lesson: "u1-l1", kind: "check", passed: false });
  await appendFile(path, `${await readFile(path, "utf8")}{"id":"cut`);
  await recordAttempt(root, { lesson: "u1-l1", kind: "check", passed: true });

  expect(await readProgress(root)).toMatchObject({ attempts: [{ passed: false }, { passed: true }], badLines: [3] });
});

test("a course from a newer release gets a clear refusal", async () => {
  await writeFile(join(root, "course.json"), '{"formatVersion": 99}');
  await expect(openCourse(root)).rejects.toThrow("A newer Coursewright wrote");
  await expect(writeCourse(root, new Map([["README.md", ""]]))).rejects.toThrow("A newer Coursewright wrote");
  expect(await readdir(root)).toEqual(["course.json"]);
});
