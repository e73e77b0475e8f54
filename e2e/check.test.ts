import { appendFile, cp, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { TALLY, withIdea } from "@coursewright/testkit";
import { setUpLaptop, startScriptedProvider } from "@coursewright/testkit/laptop";
import { tallyAnswer } from "@coursewright/testkit/shipped";
import { afterAll, expect, test } from "vitest";

const ESCAPES = "\u001b]0;owned\u0007\u001b[2J\u009b2J";
const provider = await startScriptedProvider();
provider.script = {
  "plan/.*/write": (plan) => ({ ...plan, title: `Counting${ESCAPES}` }),
  "lesson/.*/steps": (lesson) => withIdea(lesson, ESCAPES),
};
const builder = await setUpLaptop(provider.env);
const learner = await setUpLaptop();
afterAll(() => Promise.all([builder.close(), learner.close(), provider.close()]));

// Three answers, then Enter for the outline.
const built = await builder.learn([TALLY.request, "--docs", "docs", "--lessons", "2", "--wait"], {
  input: "I can add\n\n\n\n",
});
const course = join(learner.home, "a copy");
await cp(join(builder.home, "courses/tally"), course, { recursive: true });
const first = join(course, "units/u1-counters/u1-l1-the-amber-counter");
const learn = (...args) => learner.learn(args, { cwd: course });

test("a build asks its questions, shows the outline, progress and spend, and ends with what to type next", async () => {
  expect(built.code).toBe(0);
  expect(built.stderr).toContain("Tell me about your startingPoint.");
  expect(built.stdout).toMatch(
    /go to Google \(Gemini API\)[\s\S]*About \d+ model calls and \$0\.\d+[\s\S]*2\. The birch counter[\s\S]*Lesson 1 is ready.*\$0\.\d+ of \$5\.00/,
  );
  expect(built.stdout).toMatch(/cd ~\/courses\/tally\n {2}learn next\n$/);
  expect(built.stdout + built.stderr).not.toMatch(/[^\P{Cc}\n]/u);
  expect(provider.request("lesson/u1-l1/r0/a1/steps").input).toContain("I can add");
});

test("the same request again pays for nothing, and the bill is the same", async () => {
  const calls = provider.calls.length;
  const again = await builder.learn([TALLY.request, "--docs", "docs", "--lessons", "2", "--json"]);

  expect(JSON.parse(again.stdout)).toMatchObject({ status: "ready", calls, out: join(builder.home, "courses/tally") });
  expect(provider.calls).toHaveLength(calls);
  expect((await builder.learn(["cost"])).stdout).toMatch(
    new RegExp(`teacher +4 [\\s\\S]*u1-l2 [\\s\\S]*for ${calls} calls, of a \\$5.00 cap`),
  );
  expect((await builder.learn([])).stdout).toMatch(/0 of 2 done +~\/courses\/tally/);
});

test("a course folder is copied to a machine with no server: a learner works through a lesson", async () => {
  const shown = await learn("next");
  expect(shown.stdout).toContain("The amber counter stops at 110. [1]");
  expect(shown.stdout).not.toMatch(/Math\.min|isFull|[^\P{Cc}\n]/u);
  expect(await learn("solution")).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringContaining("Try it first"),
  });

  await writeFile(join(first, "exercise/counter.test.ts"), "");
  await writeFile(join(first, "exercise/mine.test.ts"), "");
  await appendFile(join(first, "exercise/counter.ts"), 'console.log("my own note");\n');
  const failed = await learn("check");
  expect(failed.stdout).toMatch(/It printed:\n {2}my own note\nNot run.*mine\.test\.ts/);
  expect(failed.code).toBe(1);
  expect(failed.stdout).toContain("✗ adding stops at the limit");
  expect(failed.stdout).not.toContain("is full");

  expect(JSON.parse((await learn("hint", "--json")).stdout)).toMatchObject({
    hints: ["Two numbers compete for the result."],
    left: 1,
  });
  expect((await learn("hint")).stdout).toContain("Hint 2 of 2: The smaller of them wins.");
  expect((await learn("solution")).stdout).toMatch(/return Math\.min\(count \+ more, 110\);\n$/);

  const solved = await readFile(join(first, ".answers/solution/counter.ts"), "utf8");
  await writeFile(join(first, "exercise/counter.ts"), solved.replace("count >= 110", "false"));
  expect(JSON.parse((await learn("check", "1", "--json")).stdout)).toMatchObject({
    ...{ passed: false, passedSteps: ["step-1"] },
    ...{ step: "step-3", outcome: "failed" },
  });
  await writeFile(join(first, "exercise/counter.ts"), `\ufeff${solved.replaceAll("\n", "\r\n")}export let a: any;`);
  await mkdir(join(first, "exercise/deep"));
  expect(await learner.learn(["check"], { cwd: join(first, "exercise/deep") })).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/checking off at counter\.ts:\d+/),
  });
  expect(await learn("check", "--answer", "3")).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("That is the smaller."),
  });
  expect(await learner.learn(["check"], { cwd: course, input: "7\n" })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("learn quiz 1"),
  });

  async function answers(areRight) {
    const { questions } = JSON.parse((await learn("quiz", "--json")).stdout);
    return questions
      .map((question) => tallyAnswer(question, areRight))
      .map(({ text, choice }) => text ?? "abcd"[choice[0]]);
  }
  expect(await learn("quiz")).toMatchObject({ code: 1, stdout: expect.stringContaining("--answers a,TEXT,a\n") });
  const unanswered = await learner.learn(["quiz"], { cwd: course, input: "a\n" });
  expect(unanswered.code).toBe(1);
  expect(unanswered.stdout).not.toContain("never passes");
  expect((await learn("quiz", "--answers", (await answers(false)).join())).code).toBe(1);
  expect(JSON.parse((await learn("status", "--json")).stdout)).toMatchObject({ done: 0, current: "u1-l1" });
  const right = await answers(true);
  expect((await learner.learn(["quiz"], { cwd: course, input: `z\n${right.join("\n")}\n` })).code).toBe(0);
  expect((await learn("status")).stdout).toMatch(/✓ +1\. The amber[\s\S]*→ +2\. The birch[\s\S]*1 of 2 done/);
  expect(await learner.serverPid()).toBeUndefined();
});

test("reset keeps a copy of the learner's work, and the exercise is to do again", async () => {
  const log = await readFile(join(course, ".learn/progress.jsonl"), "utf8");
  await writeFile(join(first, "exercise/notes.txt"), "mine");
  const { copy } = JSON.parse((await learn("reset", "u1-l1", "--json")).stdout);

  expect(await readFile(join(copy, "notes.txt"), "utf8")).toBe("mine");
  expect(await readFile(join(first, "exercise/counter.ts"), "utf8")).toContain("TODO");
  expect(JSON.parse((await learn("status", "--json")).stdout)).toMatchObject({
    current: "u1-l1",
    lessons: [{ exercisePassed: false, quizPassed: true, hintsSeen: 2 }, {}],
  });
  expect((await readFile(join(course, ".learn/progress.jsonl"), "utf8")).startsWith(log)).toBe(true);
  await rm(join(first, "exercise"), { recursive: true });
  expect(await learn("check", "1")).toMatchObject({ code: 2, stderr: expect.stringContaining("learn reset 1") });
});
