import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { openCourse, PATHS, writeCourse } from "@coursewright/course";
import { setUpLaptop } from "@coursewright/testkit/laptop";
import { stackForFile } from "@coursewright/testkit/stack";
import { afterAll, expect, test } from "vitest";

// The build runs nothing, so every result below is the audit's own.
const { build } = await stackForFile({ env: { LEARN_SANDBOX: "off" } });
const laptop = await setUpLaptop({}, { bare: true });
afterAll(() => laptop.close());

test("a course passes its own audit, and fails it once a test is cut", async () => {
  const root = join(laptop.home, "course");
  await writeCourse(root, (await build()).files);
  const audit = async () => {
    const { code, stdout } = await laptop.learn(["audit", "--json", root]);
    return { code, ...JSON.parse(stdout) };
  };
  // A cloud that only the sources name makes no step costly.
  const [lesson] = (await openCourse(root)).lessons;
  const path = join(lesson.folder, PATHS.lesson);
  const text = JSON.parse(await readFile(path, "utf8"));
  const more = {
    reading: `Run \`terraform apply\`.\n\n${text.reading}`,
    sources: `${text.sources}\n2. Also for \`aws_vpc\`.`,
  };
  await writeFile(path, JSON.stringify({ ...text, ...more }));
  expect(await audit()).toMatchObject({ code: 0, ok: true });

  const tests = join(lesson.folder, PATHS.starter, "counter.test.ts");
  await writeFile(tests, (await readFile(tests, "utf8")).replace(/.*add\(\d+, 5\).*\n/, ""));
  const { code, findings } = await audit();
  expect(findings).toContainEqual({
    check: "wrong-answer-passes",
    severity: "blocking",
    lesson: "u1-l1",
    detail: expect.stringContaining("It has no limit"),
  });
  expect(code).toBe(1);
});
