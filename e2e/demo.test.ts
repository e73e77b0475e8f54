import { execFile, execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { cp, readFile } from "node:fs/promises";
import { delimiter, join } from "node:path";
import { openCourse, readLessonText, replaceFile } from "@coursewright/course";
import { setUpLaptop } from "@coursewright/testkit/laptop";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { readRecording } from "../apps/cli/src/build/recording.ts";
import { launchChromium, press, see, visit } from "./browser-driver.ts";
import { refuseChangedRequests } from "./recordings/changed-requests.ts";

const root = join(import.meta.dirname, "..");
const laptop = await setUpLaptop({}, { bare: true });
afterAll(() => laptop.close());

// A fresh copy of the project in a home folder of mode 700, on a PATH that has none of this checkout's tools.
const clone = join(laptop.home, "coursewright");
const tracked = execFileSync("git", ["ls-files", "-z", "-co", "--exclude-standard"], { cwd: root, encoding: "utf8" });
for (const path of tracked.split("\0").filter((each) => each && existsSync(join(root, each)))) {
  await cp(join(root, path), join(clone, path));
}
const PATH = process.env.PATH.split(delimiter)
  .filter((folder) => !folder.startsWith(root))
  .join(delimiter);
const conda = Object.entries(process.env).filter(([name]) => /^(CONDA|MAMBA)/.test(name));
const env = { ...Object.fromEntries(conda), ...laptop.env, PATH, LEARN_SANDBOX: "auto" };
const out = join(laptop.home, "courses/fastify");

function learn(args, cwd) {
  return new Promise((resolve) => {
    execFile(join(clone, "learn"), args, { cwd, env }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
  });
}
const built = await learn(["demo"], clone);

test("on a fresh clone, the demo builds six lessons with no key, says what is recorded, and ends with what to type", async () => {
  expect(built, built.stderr).toMatchObject({ code: 0 });
  expect(built.stdout).toMatch(
    /^Recorded: the model's replies\.\nLive, on this machine: .*run in (bubblewrap|docker)/m,
  );
  expect(built.stdout.split("\n").slice(-3)).toEqual(["  cd ~/courses/fastify", `  ${join(clone, "learn")} next`, ""]);
  expect((await openCourse(out)).lessons.map(({ exercise }) => exercise)).toEqual(Array(6).fill("verified"));
});

test("a step is short, and the first thing to do comes soon", async () => {
  const texts = await Promise.all((await openCourse(out)).lessons.map(readLessonText));
  const count = (markdown) => markdown.replace(/ \[\[\d+\]\]\([^)]*\)|^```.*/gm, "").match(/\S+/g).length;
  const words = texts.flatMap(({ steps }) => steps.map(({ text }) => count(text))).sort((a, b) => a - b);
  expect(words[Math.floor(words.length / 2)]).toBeLessThanOrEqual(200);
  expect(words.at(-1)).toBeLessThanOrEqual(350);
  for (const { reading, steps } of texts)
    expect(count(`${reading} ${steps[0].text.split("**Your turn.**")[0]}`)).toBeLessThanOrEqual(200);
});

test("the first check leads with a failed test, and not with what the compiler says of a test", async () => {
  const [, first, ...rest] = (await learn(["check"], out)).stdout.split("\n");
  expect(first).toMatch(/^✗ [a-z]+ /);
  expect(rest.join("\n")).toMatch(/^✗ \S+\.test\.ts\(/m);
});

test("check fails on each starter, and passes on each solution, or in the project on a second solver's own code", async () => {
  const recorded = await readRecording(join(root, "apps/cli/demo"));
  for (const { id, folder, project } of (await openCourse(out)).lessons) {
    expect(await learn(["check", id], out)).toMatchObject({ code: 1, stdout: expect.stringContaining("Not yet") });
    const solver = recorded
      .filter(({ step }) => step.includes(id) && step.endsWith("/solver"))
      .sort((a, b) => a.step.localeCompare(b.step))
      .at(-1);
    if (!project) await cp(join(folder, ".answers/solution"), join(folder, "exercise"), { recursive: true });
    for (const { path, content } of project ? JSON.parse(solver.text).files : [])
      await replaceFile(join(out, "project", path), content);
    expect(await learn(["check", id], out)).toMatchObject({ code: 0, stdout: expect.stringContaining("Passed") });
  }
});

test("the finished project runs from a plain copy, with the usual commands", async () => {
  const cwd = join(laptop.home, "plain copy");
  await cp(join(out, "project"), cwd, { recursive: true });
  execFileSync("npm", ["install", "--no-audit", "--no-fund", "--prefer-offline"], { cwd });
  expect(execFileSync("npm", ["test"], { cwd, encoding: "utf8" })).toMatch(/pass [1-9]\d+\n.*fail 0/);
});

test("in the page, a milestone's reference takes the place of a project that is stuck, which is kept", async () => {
  const { id } = (await openCourse(out)).lessons.at(-1);
  await learn(["reset", id], out);
  await replaceFile(join(out, "project/mine.ts"), "// Stuck here");
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const { page, faults, inspect } = await visit(browser, JSON.parse((await learn(["open", "--json"], out)).stdout).url);
  await page.locator(`a.entry[href$="/${id}"]`).click();
  await press(page, "Take the reference");
  await press(page, "Replace my project");
  await page.getByRole("dialog").waitFor({ state: "hidden" });
  await press(page, "Run tests");
  await see(page, /^Passed/);
  await inspect("milestone");
  await press(page, "Earlier versions");
  await see(page, "Before starting over");
  expect(faults).toEqual([]);
});

test("every cited fact links to a passage that is really in the docs", async () => {
  const sources = await readFile(join(out, "SOURCES.md"), "utf8");
  const lines = (await readFile(join(out, ".learn/passages.jsonl"), "utf8")).trim().split("\n");
  const passages = new Map(lines.map((line) => JSON.parse(line)).map((passage) => [passage.id, passage]));
  for (const { folder, facts } of (await openCourse(out)).lessons) {
    const page = await readFile(join(folder, "README.md"), "utf8");
    const linked = new Set([...page.matchAll(/\]\(\.\.\/\.\.\/\.\.\/SOURCES\.md#(\w+)\)/g)].map(([, id]) => id));
    expect(facts.length).toBeGreaterThan(2);
    expect(linked).toEqual(new Set(facts.flatMap((fact) => fact.passages)));
    for (const id of linked) {
      const { source, text } = passages.get(id);
      // A piece of a long code block or table is given the fences or the header that its cut took away.
      const page = await readFile(join(clone, "node_modules/fastify", source), "utf8");
      const pieces = [text, text.replace(/^```.*\n|\n```$/g, ""), text.replace(/^\|.*\n\|.*\n/, "")];
      expect(
        pieces.some((piece) => page.includes(piece)),
        text,
      ).toBe(true);
      expect(sources).toContain(`### ${id}\n`);
      expect(sources).toContain(text);
    }
  }
});

test("the recording answers today's prompts: each request of the build is the one that was recorded", async () => {
  const { url } = JSON.parse((await learn(["open", "--json"], out)).stdout);
  const token = (await readFile(join(laptop.learnHome, "token"), "utf8")).trim();
  const path = `/v1/courses/${(await openCourse(out)).manifest.id}/recording`;
  const { calls } = await (await fetch(new URL(path, url), { headers: { authorization: `Bearer ${token}` } })).json();

  const recorded = await readRecording(join(root, "apps/cli/demo"));
  expect(calls).toHaveLength(recorded.length);
  expect(() => refuseChangedRequests(calls, recorded)).not.toThrow();
  expect(() => refuseChangedRequests(calls, recorded.with(0, { ...recorded[0], requestSha256: "0" }))).toThrow(
    recorded[0].step,
  );
});
