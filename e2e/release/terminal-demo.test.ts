import { cp, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { openCourse, readProgress, readQuestions } from "@coursewright/course";
import { setUpLaptop } from "@coursewright/testkit/laptop";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { inTerminal, openTerminal, TERMINAL_ENV } from "../in-terminal.ts";
import { installCommand } from "../install-command.ts";

const laptop = await setUpLaptop(TERMINAL_ENV);
afterAll(() => laptop.close());
const installed = await installCommand(laptop, "git");

const readJson = async (...path: string[]) => JSON.parse(await readFile(join(...path), "utf8"));

test("installed from a git URL, in a real terminal, the demo goes from request to a passed exercise, a quiz and a due review", {
  timeout: 1_800_000,
}, async () => {
  const root = join(laptop.home, "demo");
  const built = await inTerminal(["demo", "--out", root], [], { cwd: laptop.home, env: laptop.env, installed });
  expect(built, built.screen).toMatchObject({ code: 0 });
  const { manifest, lessons } = await openCourse(root);
  expect(built.screen).toMatch(new RegExp(`http://127\\.0\\.0\\.1:\\d+/#token=\\w+&course=${manifest.id}`));
  expect(built.screen).toMatch(/\d of 6 ready/);

  const here = { cwd: root, env: laptop.env, installed };
  const { folder } = lessons[0];
  const page = await inTerminal(["next"], [], here);
  expect(stripVTControlCharacters(page.screen)).toContain(`Lesson 1 of ${lessons.length}`);

  const watching = openTerminal(["check", "--watch"], here);
  onTestFinished(watching.close);
  expect(await watching.shows("Not yet")).toContain("✗ ");
  watching.press("h");
  await watching.shows("Hint 1 of");
  await cp(join(folder, ".answers/solution"), join(folder, "exercise"), { recursive: true });
  await watching.shows("Passed");
  const predictions = (await readJson(folder, ".answers/steps.json")).filter(({ answer }) => answer !== null);
  for (const { answer } of predictions) await watching.shows("Your answer: ").then(() => watching.press(`${answer}\r`));
  await watching.shows("On to lesson 2");
  await watching.shows("q quit");
  watching.press("q");
  expect((await watching.ended).code).toBe(0);

  // Every answer is wrong, and then right, in the order that each try shows.
  const keyed = await readQuestions(lessons[0]);
  async function typed(isRight: boolean) {
    const { questions } = JSON.parse((await laptop.learn(["quiz", "1", "--json"], here)).stdout);
    return questions.map(({ id, options }) => {
      const key = keyed.find((each) => each.id === id);
      const place = options.findIndex((option) => (option === key.options[key.right[0]]) === isRight);
      return ["Your answer", "abcd"[place] ?? (isRight ? key.typed : "no")];
    });
  }
  expect((await inTerminal(["quiz"], await typed(false), here)).screen).toContain("No, it is");
  expect((await inTerminal(["quiz", "1"], await typed(true), here)).screen).toContain("Lesson 1 is done");
  expect((await inTerminal(["review"], [], here)).screen).toContain("Nothing is due");

  const tomorrow = join(laptop.home, "tomorrow.mjs");
  await writeFile(
    tomorrow,
    "globalThis.Date = class extends Date { constructor(...given) { super(...(given.length ? given : [Date.now() + 90_000_000])); } };",
  );
  const later = { ...here, env: { ...laptop.env, NODE_OPTIONS: `--import=${tomorrow}` } };
  const reviewed = await inTerminal(
    ["review"],
    lessons[0].objectives.map(() => ["Your answer", "a"]),
    later,
  );
  expect(reviewed).toMatchObject({ code: 0, screen: expect.stringContaining("step 1: learn next u1-l1-s1-r1") });
  expect((await readProgress(root)).attempts.at(-1)).toMatchObject({ kind: "review" });
});
