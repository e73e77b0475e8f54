import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { TALLY } from "@coursewright/testkit";
import { textsUnder } from "@coursewright/testkit/fixtures";
import { setUpLaptop, startScriptedProvider } from "@coursewright/testkit/laptop";
import { afterAll, beforeEach, expect, test } from "vitest";
import { inTerminal } from "../in-terminal.ts";

const provider = await startScriptedProvider();
const { learn, home, env, close } = await setUpLaptop(provider.env);
afterAll(() => Promise.all([close(), provider.close()]));
beforeEach(() => provider.reset());

await learn([TALLY.request, "--docs", "docs", "--lessons", "1", "--yes", "--wait"]);
const folder = () => textsUnder(join(home, "courses/tally"));
const built = folder();

test("the wrong folder changes nothing without a yes, and with one it can be undone", async () => {
  await mkdir(join(home, "wrong"));
  await writeFile(join(home, "wrong/other.md"), "# Other\n\n## End\n\nCounting with amber ends at 777, so it does.\n");
  const wrong = ["refresh", "--docs", "wrong"];

  expect(await learn(wrong, { input: "y\n" })).toMatchObject({ code: 2, stderr: expect.stringContaining("add --yes") });
  expect((await inTerminal(wrong, [["[y/N]", ""]], { cwd: home, env })).code).toBe(2);
  expect(await learn(["refresh"])).toMatchObject({ code: 0, stdout: expect.stringContaining("is current") });
  expect(provider.calls).toEqual([]);
  expect(folder()).toEqual(built);

  const agreed = await inTerminal(wrong, [["[y/N]", "y"]], { cwd: home, env });
  expect(agreed).toMatchObject({ code: 0, screen: expect.stringContaining("refresh --undo") });
  expect([...folder().values()].join()).toContain("stops at 777");
  provider.reset();

  expect(await learn(["refresh", "--undo"])).toMatchObject({ code: 0, stdout: expect.stringContaining("lesson 1") });
  expect(folder()).toEqual(built);
  expect(await learn(["refresh"])).toMatchObject({ code: 0, stdout: expect.stringContaining("is current") });
  expect(await learn(["refresh", "--undo"])).toMatchObject({ code: 2, stderr: expect.stringContaining("no refresh") });
  expect(provider.calls).toEqual([]);
});

test("a repair that breaks a test leaves the exercise, after a report and after a refresh, and the command says so", async () => {
  const broken = (edit) => ({ ...edit, replace: edit.replace.replace("add(1, 2), 3", "add(1, 2), 4") });
  provider.script = {
    "/mend$": (repair) => ({ ...repair, edits: repair.edits.map(broken) }),
  };
  const reported = await learn(["report", "The test is unclear"]);
  expect(reported).toMatchObject({ code: 1, stdout: expect.stringMatching(/stays as it was.*exercise failed/) });
  expect(reported.stdout).not.toMatch(/revised|is ready/);
  expect(folder()).toEqual(built);

  await writeFile(join(home, "docs/amber.md"), "# The amber counter\n\n## Limit\n\nCounting with amber ends at 115.\n");
  expect(await learn(["refresh"])).toMatchObject({ code: 1, stdout: expect.stringContaining("Not rebuilt: lesson 1") });
  expect((await learn(["next"])).stdout).toContain("The docs no longer say");
  const inExercise = (files) => [...files].filter(([path]) => path.includes("/exercise/"));
  expect(inExercise(folder())).toEqual(inExercise(built));

  provider.reset();
  expect((await learn(["refresh"])).code).toBe(0);
  expect((await learn(["next"])).stdout).not.toContain("no longer");
});
