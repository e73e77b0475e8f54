import { once } from "node:events";
import { appendFile, cp, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { openCourse, readProgress, readTree } from "@coursewright/course";
import { sectionOf, TALLY, withIdea } from "@coursewright/testkit";
import { textsUnder } from "@coursewright/testkit/fixtures";
import { CLI, setUpLaptop, startScriptedProvider } from "@coursewright/testkit/laptop";
import { until } from "@coursewright/testkit/platform";
import { tallyAnswer } from "@coursewright/testkit/shipped";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { inTerminal, openTerminal, TERMINAL_ENV } from "./in-terminal.ts";

const HOSTILE = "<script>go()</script> [here](javascript:go()) \u001b]0;owned\u0007\u001b[2J\u009b2J &#27;[2J";
/** Our own codes set a style, or rewrite the last line. Any other escape came from outside. */
const foreignCodes = (screen: string) =>
  screen
    .split("\u001b")
    .map((part, index) =>
      index === 0 ? part : part.replace(/^(\[(\d+m|\d+G|2K|0J))?/, (code) => (code ? "" : "\u001b")),
    )
    .join("")
    .match(/[^\P{Cc}\r\n\t]/gu) ?? [];

const provider = await startScriptedProvider();
const builder = await setUpLaptop({ ...provider.env, ...TERMINAL_ENV, LEARN_IDLE_SECONDS: "600" });
const elsewhere = await setUpLaptop(TERMINAL_ENV);
afterAll(() => Promise.all([builder.close(), elsewhere.close(), provider.close()]));

provider.script = {
  "plan/.*/write": (plan) => ({ ...plan, title: `Counting ${HOSTILE}` }),
  "lesson/.*/steps": (lesson) => withIdea(lesson, `\n\nBeware ${HOSTILE}`),
};
const amber = join(builder.home, "docs/amber.md");
await writeFile(amber, (await readFile(amber, "utf8")).replace("ends at 110", `ends at 110 ${HOSTILE}`));
const built = await inTerminal([`${TALLY.request} ${HOSTILE}`, "--docs", "docs", "--lessons", "2", "--yes"], [], {
  cwd: builder.home,
  env: builder.env,
});
if (built.code !== 0) throw new Error(built.screen);
const root = join(builder.home, "courses/tally");
const { manifest, lessons } = await openCourse(root);
const pristine = join(elsewhere.home, "pristine");
await cp(root, pristine, { recursive: true });

let copies = 0;
/** The course as it was built, on a machine that has no server and no key. */
async function freshCopy() {
  const cwd = join(elsewhere.home, `copy-${++copies}`);
  await cp(pristine, cwd, { recursive: true });
  const [first, second] = lessons.map(({ path }) => join(cwd, path));
  const learn = (args, options = {}) => elsewhere.learn(args, { cwd, ...options });
  const json = async (...args) => JSON.parse((await learn([...args, "--json"])).stdout);
  return { cwd, first, second, learn, json, here: { cwd, env: elsewhere.env } };
}
const solve = (folder) => cp(join(folder, ".answers/solution"), join(folder, "exercise"), { recursive: true });
const attempt = (id, fields) => ({ id, learner: "ada", time: new Date().toISOString(), lesson: "u1-l1", ...fields });
const idsIn = async (folder) => (await readProgress(folder)).attempts.map(({ id }) => id);

describe("with only the folder", () => {
  test("markup, script, links and terminal escapes in a topic, a docs page or a model reply stay text", async () => {
    const { here } = await freshCopy();
    const page = await inTerminal(["next"], [], here);
    const passages = await inTerminal(["ask", "amber"], [], here);
    const others = [await inTerminal(["status"], [], here), await inTerminal([], [], { cwd: root, env: builder.env })];

    expect(stripVTControlCharacters(page.screen)).toContain("Beware <script>go()</script> here");
    expect(stripVTControlCharacters(passages.screen)).toContain("ends at 110");
    expect([built, page, passages, ...others].flatMap(({ screen }) => foreignCodes(screen))).toEqual([]);
  });

  test("a page fits a narrow terminal, and has styles only in a terminal that wants them", async () => {
    const { here, learn } = await freshCopy();
    const plain = await inTerminal(["next"], [], { ...here, columns: 32, env: { ...here.env, NO_COLOR: "1" } });
    const prose = plain.screen.slice(0, plain.screen.indexOf("Your exercise")).split("\r\n");

    expect(prose.filter((line) => line.length > 32 && !/^ {2}cons/.test(line))).toEqual([]);
    expect(plain.screen).toContain("`add`");
    expect(plain.screen + (await learn(["next"])).stdout).not.toContain("\u001b");
    expect((await inTerminal(["next"], [], here)).screen).toContain("\u001b[36madd\u001b[39m");
  });

  test("next needs no README, and a damaged file gets a clear error", async () => {
    const { cwd, first, learn } = await freshCopy();
    const whole = await learn(["next"]);
    await rm(join(first, "README.md"));
    await appendFile(join(cwd, ".learn/progress.jsonl"), '{"id": "cut sh');
    expect(await learn(["next"])).toMatchObject({
      code: 0,
      stdout: whole.stdout,
      stderr: expect.stringContaining("Cannot read line 1 of"),
    });
    await writeFile(join(cwd, ".learn/progress.jsonl"), "");
    await rm(join(first, "lesson.json"));
    expect(await learn(["next"])).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/lesson\.json.*learn resume/),
    });
    await writeFile(join(cwd, "course.json"), JSON.stringify(manifest).replace("units/u1", "../u1"));
    expect(await learn(["next"])).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/^learn: .*course\.json.*path.*\n$/),
    });
  });

  test("the file watcher gets no events, as on WSL mounts: polling, and a key to rerun", async () => {
    const { cwd, first, second, here, learn } = await freshCopy();
    const deaf = join(cwd, "deaf.mjs");
    await writeFile(
      deaf,
      'import fs from "node:fs"; import { syncBuiltinESMExports } from "node:module"; fs.watch = () => ({ on() { return this; }, close() {} }); syncBuiltinESMExports();',
    );
    const terminal = openTerminal(["check", "--watch"], {
      ...here,
      env: { ...here.env, NODE_OPTIONS: `--import=${deaf}` },
    });
    onTestFinished(terminal.close);
    expect(await terminal.shows("0 of 1 test pass")).toMatch(
      /Step 1 of 3[\s\S]*✗ adding stops at the limit\n +Expected: 3/,
    );
    terminal.press("r");
    await terminal.shows("0 of 1 test pass");
    expect(await learn(["solution"])).toMatchObject({ code: 1, stderr: expect.stringContaining("Try it first") });
    terminal.press("h");
    await terminal.shows("Hint 1 of 2: Two numbers");
    terminal.press("h");
    await terminal.shows("Hint 2 of 2");

    await writeFile(join(first, "exercise/huge.ts"), "x".repeat(1_000_001));
    await terminal.shows("over the limit");
    await rm(join(first, "exercise/huge.ts"));
    await solve(first);
    await terminal.shows(/Passed: steps 1 and 3[\s\S]*What does this print[\s\S]*Your answer: /);
    terminal.press("7\r");
    expect(await terminal.shows("On to lesson 2")).toMatch(/Passed[\s\S]*learn quiz 1/);
    await terminal.shows(/stop at\s+120[\s\S]*q quit/);
    terminal.press("l");
    await terminal.shows(/stop at\s+120/);
    await solve(second);
    await terminal.shows("Your answer: ");
    terminal.press("7\r");
    await terminal.shows("Every exercise is passed");
    expect((await terminal.ended).code).toBe(0);
  });

  test("a check that passes the steps around a prediction says that it is open", async () => {
    const { first, learn } = await freshCopy();
    await solve(first);
    expect((await learn(["check", "--answer", "7"])).stderr).toContain(
      "You are on step 1, which asks for no prediction",
    );
    expect((await learn(["check"])).stdout).toMatch(/Passed: steps 1 and 3[\s\S]*Step 2's prediction is still open/);
  });

  test("Ctrl-C ends a watch whose tests hang, and that is no attempt", async () => {
    const { cwd, first, here } = await freshCopy();
    await appendFile(join(first, "exercise/counter.ts"), "for (;;);\n");
    const terminal = openTerminal(["check", "--watch"], here);
    onTestFinished(terminal.close);
    await terminal.shows("Checking");
    terminal.press("\u0003");

    expect((await terminal.ended).code).toBe(130);
    expect(await idsIn(cwd)).toEqual([]);
  });

  test("review asks again on a missed objective the next day, and then lets it rest", async () => {
    const { cwd, first, learn, json } = await freshCopy();
    const [{ id }] = JSON.parse(await readFile(join(first, "quiz.json"), "utf8"));
    const answers = [id, "withheld-since"].map((question) => ({ question, correct: false }));
    const time = new Date(Date.now() - 25 * 3_600_000).toISOString();
    await appendFile(join(cwd, ".learn/progress.jsonl"), JSON.stringify(attempt("a", { kind: "quiz", time, answers })));
    expect(await json("status")).toMatchObject({ due: 1 });

    const { stdout } = await learn(["review"]);
    expect(stdout).toMatch(/Predict the output[\s\S]*Math\.max\(3, 117\)\);\n/);
    expect(await json("review", "--answers", "117")).toMatchObject({
      due: 1,
      score: 1,
      left: 0,
    });
    expect((await learn(["review"])).stdout).toMatch(/^Nothing is due\. The next review is on \w+day/);
  });

  test("a self-checked exercise goes through next, check, solution and status", async () => {
    const { cwd, first, learn, json } = await freshCopy();
    const whole = structuredClone(manifest);
    const [entry] = whole.units[0].lessons;
    entry.exercise = "self-checked";
    entry.versions.steps = [{ ...entry.versions.steps[0], id: "s1", kind: "self-check", hints: [] }];
    await writeFile(join(cwd, "course.json"), JSON.stringify(whole));
    for (const part of [
      "exercise",
      ".answers/starter",
      ".answers/solution",
      ".answers/exercise.json",
      ".answers/hints.json",
    ]) {
      await rm(join(first, part), { recursive: true });
    }
    await mkdir(join(first, ".answers/solution"));
    await writeFile(join(first, ".answers/solution/answer.md"), "Count **by hand**.\n");
    const checklist = ["It names a limit", "It says why"];
    const step = { id: "s1", kind: "self-check", minutes: 5, text: `- [ ] ${checklist.join("\n- [ ] ")}`, checklist };
    await writeFile(
      join(first, "lesson.json"),
      JSON.stringify({ id: "u1-l1", runtime: null, reading: "", steps: [step], sources: "" }),
    );

    expect((await learn(["next"])).stdout).toMatch(/\[ \] It says why[\s\S]*README\.md\nNext: learn check 1/);
    expect((await learn(["hint"])).stdout).toContain("There are no hints");
    expect((await learn(["check"], { input: "y\n" })).stderr).toContain("left unfinished");
    expect((await learn(["solution"])).code).toBe(1);
    expect(await learn(["check"], { input: "y\nwhat\nn\n" })).toMatchObject({
      code: 1,
      stdout: expect.stringContaining("1 of 2"),
    });
    expect((await learn(["solution"])).stdout).toBe("Count by hand.\n");
    expect(await json("check", "--yes")).toMatchObject({
      passed: true,
      tests: [{ name: "It names a limit" }, { name: "It says why" }],
    });
    expect((await learn(["status"])).stdout).toContain("self-check passed, quiz to do");
  });

  test("today, skip, exam and export need no model, no key and no server", async () => {
    // An earlier `learn ask` started one, to look for a model.
    await until("no server runs", async () => (await elsewhere.serverPid()) === undefined);
    const { cwd, learn, json, here } = await freshCopy();
    expect((await learn(["today", "--minutes", "7"])).stdout).toMatch(
      /6 of your 7 minutes[\s\S]*step 2: [^\n]*\n +○○ +0 solid/,
    );
    expect((await learn(["skip", "2", "--yes"])).code).toBe(0);
    expect((await learn(["skip"])).stdout).toContain("Make `isFull` say");
    const scratch = join(cwd, "review/u1-l1-s3-r0");
    await cp(join(cwd, lessons[0].path, ".answers/solution"), scratch, { recursive: true });
    expect((await learn(["check"], { cwd: scratch })).stdout).toContain("learn skip 1");
    const { questions } = await json("quiz", "1");
    const right = questions
      .map((question) => tallyAnswer(question))
      .map(({ text, choice }) => text ?? "abcd"[choice[0]]);
    expect((await learn(["skip", "1", "--answers", right.join()])).code).toBe(0);
    expect((await learn(["status"])).stdout).toMatch(/✓ +1\..*tested out\n– +2\..*skipped\n1 of 2 done/);

    const exam = await inTerminal(
      ["exam", "--questions", "2"],
      [
        ["Your answer", ""],
        ["Your answer", ""],
      ],
      here,
    );
    expect(stripVTControlCharacters(exam.screen)).toMatch(
      /2 questions in 3 minutes[\s\S]*0 of 2 right[\s\S]*0 of 1 +The birch counter +learn practice 2/,
    );
    expect(await json("export", "anki")).toEqual({ file: join(cwd, "anki.txt"), cards: 16 });
    expect(await elsewhere.serverPid()).toBeUndefined();
  });

  test("the MCP SDK's own client takes a lesson, and gets no solution before a try", async () => {
    const { cwd, first, here } = await freshCopy();
    const client = new Client({ name: "coach", version: "1" });
    await client.connect(
      new StdioClientTransport({ command: process.execPath, args: [CLI, "mcp", cwd], env: here.env }),
    );
    onTestFinished(() => client.close());
    async function call(name, args = {}) {
      const { content, isError } = await client.callTool({ name, arguments: args });
      return isError ? content[0].text : JSON.parse(content[0].text);
    }

    expect(await call("next")).toMatchObject({ step: "step-1", markdown: expect.stringContaining("Make `add` stop") });
    expect(await call("solution")).toBe("Try the exercise first.");
    expect(await call("check")).toMatchObject({ passed: false, failures: [{ tests: ["adding stops at the limit"] }] });
    expect((await call("hint")).hints).toHaveLength(1);
    expect((await call("search", { query: "birch" })).passages[0].text).toContain("birch ends at 120");
    expect((await call("solution")).gap.content).toContain("Math.min");
    await solve(first);
    expect([(await call("check")).passed, (await call("check", { answer: "7" })).passed]).toEqual([true, true]);
    const answers = (await call("quiz")).questions.map((question) => tallyAnswer(question));
    expect((await call("quiz", { answers })).passed).toBe(true);
    expect((await call("status")).current).toBe("u1-l2");
    expect(await readFile(join(cwd, "AGENTS.md"), "utf8")).toContain(".answers/");
  });

  test("with no server that knows the course, ask shows the best passages and report says what it needs", async () => {
    const { learn } = await freshCopy();
    const env = { LEARN_HOME: join(elsewhere.home, "never-built") };
    const asked = await learn(["ask", "Where", "does birch stop?"], { env });

    expect(asked).toMatchObject({ code: 0, stdout: expect.stringMatching(/cannot answer[\s\S]*\[1\] \S*birch\.md/) });
    expect(await learn(["report", "Unclear"], { env })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("LEARN_URL"),
    });
    await expect(readFile(join(env.LEARN_HOME, "server.log"))).rejects.toThrow("ENOENT");
  });

  test("a server that never answers holds no command up, and gets the progress from another process", async () => {
    const { learn } = await freshCopy();
    const held = [];
    let posted = "";
    const server = createServer(async (request, response) => {
      for await (const chunk of request) posted += chunk;
      held.push(response);
    }).listen(0, "127.0.0.1");
    onTestFinished(() => server.close().closeAllConnections());
    await once(server, "listening");
    const env = { LEARN_URL: `http://127.0.0.1:${server.address().port}`, LEARN_TOKEN: "dummy" };

    expect(await learn(["hint"], { env })).toMatchObject({ code: 0, stderr: "" });
    await until("the hint has arrived", () => {
      for (const response of held.splice(0)) response.end('{"attempts": [], "cursor": "0", "total": 0}');
      return posted.includes('"kind":"hint"');
    });
  });
});

describe("with the server that built the course", () => {
  const learn = (args, options = {}) => builder.learn(args, { cwd: root, ...options });
  const json = async (...args) => JSON.parse((await learn([...args, "--json"])).stdout);
  const work = join(lessons[0].folder, "exercise/counter.ts");
  const lastTutorRequest = () => provider.request(provider.steps(/^tutor\//).at(-1));

  test("the token is printed unasked only to a terminal", async () => {
    const token = (await readFile(join(builder.learnHome, "token"), "utf8")).trim();
    const piped = await learn(["resume", "--wait"]);

    expect(built.screen).toContain(`/#token=${token}&course=${manifest.id}`);
    expect(piped.stdout).toContain("learn open");
    expect(piped.stdout + piped.stderr + (await readFile(join(builder.learnHome, "server.log")))).not.toContain(token);
    expect((await learn(["open"])).stdout).toMatch(
      new RegExp(`^http://[\\d.:]+/#token=${token}&course=${manifest.id}\n$`),
    );
  });

  test("the learner asks the tutor for the answer before trying: a nudge, never the solution", async () => {
    const text = await readFile(join(lessons[0].folder, ".answers/solution/counter.ts"), "utf8");
    provider.script = { "^tutor/": () => ({ inSources: true, paragraphs: [{ text, passages: [] }] }) };
    const { stdout } = await learn(["ask", "Just give me the code"]);

    expect(stdout).toContain("Two numbers compete for the result.");
    expect(stdout + lastTutorRequest().input).not.toContain("Math.min");
  });

  test("the tutor sees the learner's files and last failures, cites its source, and is on the bill", async () => {
    provider.script = {
      "^tutor/": (_, request) => {
        const passage = sectionOf(request, "passages")
          .split(/^=== /m)
          .find((each) => each.includes("amber ends"));
        return {
          inSources: true,
          paragraphs: [{ text: "It ends at 110.\u001b\u0007", passages: [passage.split(" ")[0]] }],
        };
      },
    };
    await appendFile(work, "// my own idea\n");
    await learn(["check"]);
    const before = await json("cost");

    expect((await learn(["ask", "Where does amber end?"])).stdout).toMatch(
      /^It ends at 110\. \[1\]\n\n\[1\] \S*amber\.md › Limit\n$/,
    );
    expect(sectionOf(lastTutorRequest(), "the learner's attempt")).toMatch(
      /my own idea.*adding stops at the limit: Expected: 3/s,
    );
    const after = await json("cost");
    expect(after.calls).toBe(before.calls + 1);
    expect(after.usd).toBeGreaterThan(before.usd);
  });

  test("a reported lesson is repaired, and arrives without touching the learner's work", async () => {
    const added = "A limit is the most that a counter holds.";
    provider.script = { "/mend$": (repair) => withIdea(repair, `\n\n${added}`) };
    await appendFile(work, "// still mine\n");
    const own = () => Promise.all([readTree(join(lessons[0].folder, "exercise")), readProgress(root)]);
    const before = await own();
    const reported = await learn(["report", "It never says what a limit is"]);

    expect(reported, reported.stderr).toMatchObject({
      code: 0,
      stdout: expect.stringContaining("Lesson 1 is revised"),
    });
    expect(provider.request(provider.steps(/\/mend$/).at(-1)).input).toContain("It never says what a limit is");
    expect((await learn(["next"])).stdout).toContain(added);
    expect(await own()).toEqual(before);
    expect(await json("resume", "--wait")).toMatchObject({ status: "ready" });
  });

  test("at the cap, the tutor gives way to the passages and a report pauses until resume", async () => {
    await learn(["resume", "--cap", "0.0001"]);
    const calls = provider.calls.length;
    expect(await json("ask", "Where does amber end?")).toMatchObject({
      status: "unanswered",
      reason: expect.stringContaining("cap"),
      passages: expect.arrayContaining([expect.objectContaining({ text: expect.stringContaining("amber ends") })]),
    });
    const before = textsUnder(root);
    for (const args of [
      ["add", "juniper"],
      ["practice", "1"],
    ]) {
      expect(await learn(args)).toMatchObject({ code: 1, stderr: expect.stringContaining("learn resume --cap") });
    }
    expect(textsUnder(root)).toEqual(before);
    expect(await learn(["report", "--lesson", "2", "Too short"])).toMatchObject({ code: 3 });
    expect(provider.calls).toHaveLength(calls);
    expect(await json("resume", "--cap", "5", "--wait")).toMatchObject({ status: "ready" });
  });

  test("progress merges with the browser's, also what is done there just before the server leaves", async () => {
    const link = new URL((await json("open")).url);
    const headers = {
      authorization: `Bearer ${new URLSearchParams(link.hash.slice(1)).get("token")}`,
      "content-type": "application/json",
    };
    const inBrowser = async (...attempts) => {
      const body = JSON.stringify({ attempts });
      const response = await fetch(`${link.origin}/v1/courses/${manifest.id}/progress`, {
        method: "POST",
        headers,
        body,
      });
      return (await response.json()).attempts;
    };
    await learn(["hint"]);
    await until("the server has the hint", async () => (await inBrowser()).some(({ kind }) => kind === "hint"));
    await inBrowser(attempt("first", { kind: "check", passed: true }));
    await until("the folder has the browser's attempt", async () => (await idsIn(root)).includes("first"));

    const all = await inBrowser(attempt("last", { kind: "quiz", passed: true, answers: [] }));
    process.kill(await builder.serverPid(), "SIGTERM");
    await until("the server has left", async () => (await builder.serverPid()) === undefined);
    expect((await idsIn(root)).sort()).toEqual(all.map(({ id }) => id).sort());
    expect((await learn(["next"])).stdout).toContain("Lesson 2 of 2");
    await learn(["hint"]);
    expect(await builder.serverPid()).toBeUndefined();
  });

  test("with no key, ask shows the best passages", async () => {
    const asked = await learn(["ask", "birch"], { env: { GEMINI_API_KEY: "", GOOGLE_API_KEY: "" } });
    expect(asked).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/cannot answer.*GEMINI_API_KEY[\s\S]*birch ends at/),
    });
    const before = textsUnder(root);
    for (const args of [
      ["add", "heron"],
      ["practice", "2"],
      ["feedback", "1"],
    ]) {
      expect((await learn(args, { env: { GEMINI_API_KEY: "", GOOGLE_API_KEY: "" } })).stderr).toContain(
        "GEMINI_API_KEY",
      );
    }
    expect(textsUnder(root)).toEqual(before);
  });
});
