import { notesApi, withFastify } from "@coursewright/testkit/sandbox";
import { expect, test } from "vitest";
import { gapSolutions, solutionFiles, starterFiles } from "../gaps.ts";
import { placeGaps } from "../layout/place-gaps.ts";
import { placeFile } from "../testing/mutants-of.ts";
import { findToolchain } from "./find-toolchain.ts";
import { placeFolder } from "./place-folder.ts";

async function required(path: string, starter: string, solution: string): Promise<string[]> {
  return (await placeFile(path, starter, solution)).gaps.filter((gap) => gap.required).map(({ name }) => name);
}

test("stubs are gaps in whatever order they are solved, and helpers and imports are not required", async () => {
  const starter = "class A:\n    def one(self):\n        pass\n\n    def two(self):\n        pass\n";
  const solution =
    "import os\n\nclass A:\n    def two(self):\n        return 2\n\n    def own(self):\n        return 0\n\n    def one(self):\n        return 1\n";
  expect(await required("a.py", starter, solution)).toEqual(["A.two", "A.one"]);
});

test("a change of comments or quotes is no gap", async () => {
  expect((await placeFile("a.js", "// Old.\nconst a = 'x'\n", '// New.\nconst a = "x";\n')).gaps).toEqual([]);
});

test("each TODO in a row is a gap", async () => {
  const starter = "start();\n// TODO(a): one\n\n// TODO(b): two\nend();\n";
  expect(await required("a.js", starter, "start();\none();\n\ntwo();\nend();\n")).toEqual(["a", "b"]);
});

const course = {
  starter: starterFiles(notesApi, withFastify),
  answers: solutionFiles(notesApi, withFastify),
  recorded: gapSolutions(notesApi).map(({ name, path, code }) => ({
    ...{ name, file: path, instruction: "", stub: "", solution: code },
    wrong: [{ code: "app.close();", mistake: "It closes." }],
  })),
};

test("a course's recorded gaps lie where the build had them, and keep their wrong answers", async () => {
  const { exercise, isRecorded } = await placeFolder(course, withFastify);
  expect(isRecorded).toBe(true);
  const wrong = [{ code: "  app.close();" }];
  expect(exercise.gaps).toMatchObject(
    placeGaps(notesApi, withFastify).gaps.map(({ start, end }) => ({ start, end, wrong })),
  );
});

test("the record is not trusted once the starter has been edited", async () => {
  expect((await placeFolder({ ...course, starter: course.answers }, withFastify)).isRecorded).toBe(false);
});

test("the toolchain comes from the tests' names and from the packages that the code imports", () => {
  const manifest = JSON.stringify({ dependencies: { zod: "^4.1" }, devDependencies: { eslint: "9.0.0" } });
  const files = (entries: Record<string, string>) =>
    Object.entries(entries).map(([path, content]) => ({ path, content }));
  expect(
    findToolchain(files({ "a.test.mjs": 'import "node:test"; import "zod/v4";', "package.json": manifest })),
  ).toEqual({ toolchain: { runtime: "javascript", packages: {} }, uses: [{ name: "zod", version: "4.1.0" }] });
  expect(findToolchain(files({ "a_test.py": "", "requirements.txt": "six==1.17.0\npytest==7.0.0\n" }))).toEqual({
    toolchain: { runtime: "python", packages: {} },
    uses: [{ name: "six", version: "1.17.0" }],
  });
  expect(findToolchain(files({ "a.py": "" }))).toBeUndefined();
});
