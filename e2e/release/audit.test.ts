import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setUpLaptop } from "@coursewright/testkit/laptop";
import { testSandbox } from "@coursewright/testkit/sandbox";
import { afterAll, describe, expect, test } from "vitest";
import { auditCases, folderOf, root } from "../audit-cases.ts";
import { sound, untestedLabel } from "../fixtures/exercises/javascript.ts";
import { mirroredEnv } from "../mirrors.ts";

await auditCases("others", testSandbox("bubblewrap", {}, await mirroredEnv()));

describe("the command", async () => {
  const laptop = await setUpLaptop({}, { bare: true });
  afterAll(() => laptop.close());

  test("a sound exercise exits with 0, and a survivor is advice", async () => {
    const { code, stdout } = await laptop.learn(["audit", "--json"], { cwd: await folderOf(sound) });
    expect([code, JSON.parse(stdout)]).toEqual([
      0,
      {
        ok: true,
        findings: [
          {
            check: "mutant-survives",
            severity: "advice",
            lesson: "lesson",
            detail: expect.stringContaining("Array.isArray"),
          },
        ],
      },
    ]);
  });

  test("a blocking finding exits with 1, and says what to fix", async () => {
    const { code, stdout } = await laptop.learn(["audit", await folderOf(untestedLabel)]);
    expect(stdout).toContain("blocking gap-can-be-skipped: Every test passes with the gap label left as its stub. Add");
    expect(code).toBe(1);
  });

  test("the pristine starter is judged, not the learner's work", async () => {
    const folder = await folderOf({ ...sound, starter: { ...sound.starter, ...sound.solution } });
    await mkdir(join(folder, ".answers/starter"));
    for (const [path, content] of Object.entries(sound.starter))
      await writeFile(join(folder, ".answers/starter", path), content);
    expect((await laptop.learn(["audit", folder])).code).toBe(0);
  });

  test("a folder with no test file is blocked", async () => {
    const { code, stdout } = await laptop.learn([
      "audit",
      "--json",
      await folderOf({ ...sound, starter: { "cart.js": "" } }),
    ]);
    expect([code, JSON.parse(stdout)]).toMatchObject([1, { ok: false, findings: [{ check: "no-tests" }] }]);
  });

  test("any other folder is a usage error", async () => {
    expect(await laptop.learn(["audit", root])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("is not a course"),
    });
  });
});
