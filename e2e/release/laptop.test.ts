import { existsSync } from "node:fs";
import { readdir, readFile, rename, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { readTree } from "@coursewright/course";
import { scriptedModel, TALLY } from "@coursewright/testkit";
import { isAlive, setUpLaptop, startScriptedProvider } from "@coursewright/testkit/laptop";
import { until } from "@coursewright/testkit/platform";
import { afterEach, beforeEach, expect, test } from "vitest";
import { inTerminal } from "../in-terminal.ts";

let provider;
let laptop;
beforeEach(async () => {
  provider = await startScriptedProvider();
  laptop = await setUpLaptop({ ...provider.env, LEARN_SANDBOX: "off" });
});
afterEach(() => Promise.all([laptop.close(), provider.close()]));

const BUILD = [TALLY.request, "--docs", "docs", "--yes", "--wait"];
const NO_KEY = { GEMINI_API_KEY: "", GOOGLE_API_KEY: "" };
const inCourse = (...parts) => join(laptop.home, "courses/tally", ...parts);
const json = async (args, options) => JSON.parse((await laptop.learn([...args, "--json"], options)).stdout);
const lessonsIn = (folder) => readTree(join(folder, "units"));

test.each([
  ["research", "research/r0/a1/area-2/turn-1", 3],
  ["the lessons", "lesson/u1-l3/r0/a1/verdict", 12],
])(
  "kill -9 during %s, then the same command again: the course finishes and no journaled call is made twice",
  async (_, step, atLeast) => {
    const env = { LEARN_SANDBOX: "bubblewrap" };
    const args = [...BUILD, "--lessons", "3", "--record", "replies"];
    provider.fault = (request) => (request.step === step ? "hang" : undefined);
    const { child, ran } = laptop.start(args, { env });
    const journaled = await until("some replies are journaled and one call is in flight", async () => {
      const files = await readdir(join(laptop.home, "replies"), { recursive: true }).catch(() => []);
      const steps = files.filter((file) => file.endsWith(".json")).map((file) => file.slice(0, -5));
      return provider.steps().includes(step) && steps.length >= atLeast && steps;
    });
    const pid = await laptop.serverPid();
    child.kill("SIGKILL");
    process.kill(pid, "SIGKILL");
    await ran;
    provider.fault = undefined;

    const course = await json(args, { env });
    expect(course).toMatchObject({ status: "ready", out: inCourse(), isolation: ["bubblewrap"] });
    const times = (each) => provider.steps().filter((other) => other === each).length;
    expect(journaled.map(times)).toEqual(journaled.map(() => 1));
    expect(times(step)).toBe(2);
    expect((await json(["cost"])).assumedUsd).toBeGreaterThan(0);
    expect((await json([])).courses).toHaveLength(1);

    await laptop.learn([...BUILD, "--lessons", "3", "--fresh"], { env });
    expect(await lessonsIn(inCourse())).toEqual(await lessonsIn(`${inCourse()}-2`));
  },
);

test("a bad key parks the course, and resume sees the corrected one with no restart by the user", async () => {
  const parked = await laptop.learn([...BUILD, "--lessons", "1"], {
    env: { GEMINI_API_KEY: "a-wrong-key-0123456789", GOOGLE_API_KEY: "" },
  });
  expect(parked.code).toBe(3);
  expect(parked.stderr).toMatch(/^Paused: .*GEMINI_API_KEY/m);

  expect(await laptop.learn(["resume", "--wait"])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Ready: 1 lesson"),
  });
  const log = await readFile(join(laptop.learnHome, "server.log"), "utf8");
  expect(log + parked.stderr).not.toContain("a-wrong-key");
});

test("with no --wait the build goes on alone, fills its folder, and the services leave when idle", async () => {
  const env = { LEARN_IDLE_SECONDS: "3" };
  const left = await laptop.learn([TALLY.request, "--docs", "docs", "--yes", "--lessons", "1"], { env });
  expect(left).toMatchObject({ code: 0, stdout: expect.stringContaining("goes on in the background") });
  const pid = await laptop.serverPid();

  await until("the services have left", () => !isAlive(pid));
  expect((await json(["status"])).lessons).toMatchObject([{ state: "ready" }]);
});

test("when LEARN_HOME is deleted in mid-build, the follower and the services leave, and it stays deleted", async () => {
  provider.fault = ({ step }) => (step.startsWith("lesson/") ? "hang" : undefined);
  await laptop.learn([TALLY.request, "--docs", "docs", "--yes", "--lessons", "1"]);
  await until("the follower has written the outline", () => existsSync(inCourse("course.json")));
  const pid = await laptop.serverPid();

  // Moved, so that the follower's log can still be read.
  const gone = join(laptop.home, "gone");
  await rename(laptop.learnHome, gone);
  const said = () => readFile(join(gone, "follower.log"), "utf8");
  await until("the follower has left", async () => existsSync(laptop.learnHome) || (await said()).includes("deleted"));
  await until("the services have left", () => existsSync(laptop.learnHome) || !isAlive(pid));
  expect(existsSync(laptop.learnHome)).toBe(false);
});

test("with nobody to accept the outline, no lesson is paid for", async () => {
  const waiting = await laptop.learn([TALLY.request, "--docs", "docs", "--lessons", "1"]);
  expect(waiting).toMatchObject({ code: 3, stdout: expect.stringContaining("resume --yes") });
  expect(provider.steps(/^lesson/)).toEqual([]);
  expect((await laptop.learn(["resume", "--yes", "--wait"])).code).toBe(0);
});

test("a relayed build is recorded, replays to the same course, and records again without asking twice", async () => {
  const args = [...BUILD, "--lessons", "1", "--record", "replies"];
  const { ran } = laptop.start([...args, "--engine", "relay"]);
  await until("the build has begun", async () => (await json([])).courses.length > 0);
  const model = scriptedModel();
  const roles = new Set();
  const next = () => json(["relay", "next", "--wait"]);
  for (let request = await next(); request; request = await next()) {
    roles.add(request.role);
    const input = JSON.stringify(await model({ step: request.step, input: request.context }));
    expect((await laptop.learn(["relay", "answer", request.id], { input })).code).toBe(0);
  }
  expect((await ran).code).toBe(0);
  expect(roles.size).toBe(5);

  expect((await laptop.learn([...args, "--engine", "replay", "--out", "replayed"])).code).toBe(0);
  expect((await laptop.learn([...args, "--engine", "relay", "--fresh", "--out", "again"])).code).toBe(0);
  for (const folder of ["replayed", "again"])
    expect(await lessonsIn(join(laptop.home, folder))).toEqual(await lessonsIn(inCourse()));

  const missing = await laptop.learn([...args, "--lessons", "2", "--no-review", "--engine", "replay"]);
  expect(missing).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("The recording has no reply for plan/r0/a2/repair"),
  });
  expect(provider.calls).toEqual([]);
});

test("the command engine builds through a program of the user's, up to --max-calls", async () => {
  const program = join(laptop.home, "model.mjs");
  await writeFile(
    program,
    `import { text } from "node:stream/consumers";
     import { scriptedModel } from ${JSON.stringify(import.meta.resolve("@coursewright/testkit"))};
     console.log(JSON.stringify(await scriptedModel()({ step: process.env.LEARN_STEP, input: await text(process.stdin) })));`,
  );
  const env = { ...NO_KEY, LEARN_MODEL_COMMAND: `'${process.execPath}' '${program}'` };
  expect((await laptop.learn(BUILD, { env })).code).toBe(2);

  const capped = await json([...BUILD, "--lessons", "1", "--engine", "command", "--max-calls", "3"], { env });
  expect(capped).toMatchObject({ status: "paused", calls: 3, reason: expect.stringContaining("--max-calls") });
  expect(await json(["resume", "--wait", "--max-calls", "20"], { env })).toMatchObject({
    status: "ready",
    spentUsd: 0,
  });
});

test("in a terminal with no key, one is asked for once, not shown, and saved with mode 600", async () => {
  const key = provider.env.GEMINI_API_KEY || provider.env.GOOGLE_API_KEY;
  const env = { ...laptop.env, ...NO_KEY };
  const typed = [
    ["Gemini key (hidden", key],
    ["startingPoint", "I can add"],
    ["goal", ""],
    ["team", ""],
    ["Enter accepts", ""],
  ];
  const { code, screen } = await inTerminal([TALLY.request, "--docs", "docs", "--lessons", "1"], typed, {
    cwd: laptop.home,
    env,
  });

  expect(code).toBe(0);
  expect(screen).toContain("20 or so calls a day are too few");
  expect(screen).toMatch(/\w · \d+ calls?, \$/);
  expect(screen).not.toContain(key);
  expect((await stat(join(laptop.learnHome, "settings.json"))).mode & 0o777).toBe(0o600);
  expect((await laptop.learn([...BUILD, "--lessons", "2"], { env: NO_KEY })).code).toBe(0);
});

test("doctor checks the tools, and --live sends each real schema once, on the meter", async () => {
  provider.script = { "^probe/": () => ({ names: [] }) };
  const { ok, checks } = await json(["doctor", "--live"], { env: { LEARN_SANDBOX: "bubblewrap" } });

  expect(checks.find(({ name }) => name === "sandbox")).toMatchObject({ status: "ok" });
  expect(provider.steps()).toHaveLength(21);
  expect(new Set(provider.steps()).size).toBe(21);
  expect(provider.calls.filter(({ rejection }) => rejection)).toEqual([]);
  expect(checks.find(({ name }) => name === "researcher/skills").status).toBe("ok");
  expect(checks.find(({ name }) => name === "teacher/lesson")).toMatchObject({
    status: "failed",
    detail: expect.stringContaining("did not fit"),
  });
  expect(checks.at(-1).detail).toMatch(/this cost \$0\.0*[1-9]/);
  expect(ok).toBe(false);
  expect((await json([])).courses).toEqual([]);
});

test("--dry-run lists pages, passages, runtime and cost, with no model", async () => {
  await writeFile(join(laptop.home, "docs/old notes.docx"), "PK");
  await writeFile(join(laptop.home, "docs/code.md"), "# Code\n\n```ts\ncount(1);\n```\n");
  const report = await json(["the cedar limit", "--docs", "docs", "--dry-run"], { env: NO_KEY });

  expect(report).toMatchObject({ runtime: "typescript", skipped: [{ source: "docs/old notes.docx" }] });
  expect(report.pages).toHaveLength(11);
  expect(report.passages[0].text).toContain("cedar ends at 130");
  expect(report.estimate.usd).toBeGreaterThan(0);
  expect(provider.calls).toEqual([]);
});

test("an exercise is edited, then the course is refreshed: the learner's files and progress are untouched", async () => {
  await laptop.learn([...BUILD, "--lessons", "2"]);
  const [amber, birch] = ["u1-l1-the-amber-counter", "u1-l2-the-birch-counter"].map((name) =>
    inCourse("units/u1-counters", name),
  );
  await writeFile(join(amber, "exercise/counter.ts"), "// my own work\n");
  await laptop.learn(["hint"]);
  const progress = await readFile(inCourse(".learn/progress.jsonl"), "utf8");
  expect(await laptop.learn(["refresh", "--check"])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("is current"),
  });

  for (const name of ["amber.md", "birch.md"]) {
    const path = join(laptop.home, "docs", name);
    await writeFile(path, (await readFile(path, "utf8")).replace(/ends at 1/, "ends at 9"));
  }
  expect(await laptop.learn(["refresh", "--check"])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("changed: The amber counter stops at 110."),
  });
  expect((await laptop.learn(["refresh"])).code).toBe(0);

  expect(await readFile(join(amber, "README.md"), "utf8")).toContain("stops at 910");
  expect(await readFile(join(amber, "exercise/counter.ts"), "utf8")).toBe("// my own work\n");
  expect(await readFile(join(birch, "exercise/counter.test.ts"), "utf8")).toContain("920");
  expect(await readFile(inCourse(".learn/progress.jsonl"), "utf8")).toBe(progress);
  expect((await laptop.learn(["refresh", "--check"])).code).toBe(0);
});

test("serve takes over from the background process, serves other machines' commands, and stops cleanly", async () => {
  await laptop.learn([...BUILD, "--lessons", "1"]);
  const { child, ran } = laptop.start(["serve", "--port", "0"]);
  await until("it is serving", async () => (await laptop.serverPid()) === child.pid);
  const { url, token } = JSON.parse(await readFile(join(laptop.learnHome, "server.json"), "utf8"));

  const other = await setUpLaptop({ LEARN_URL: url, LEARN_TOKEN: token }, { bare: true });
  expect((await other.learn([...BUILD, "--lessons", "2"])).code).toBe(0);
  expect(await other.learn(["cost"], { env: { LEARN_TOKEN: "wrong" } })).toMatchObject({
    code: 2,
    stderr: "learn: That token is not valid.\n",
  });
  await other.close();
  child.kill("SIGINT");
  expect(await ran).toMatchObject({ code: 0, stderr: expect.stringContaining(`Serving at ${url}`) });
});
