import { cp, readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { openCourse } from "@coursewright/course";
import { TALLY, toolCourse } from "@coursewright/testkit";
import { setUpLaptop, startScriptedProvider } from "@coursewright/testkit/laptop";
import { startStack, TOKEN } from "@coursewright/testkit/stack";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { launchChromium, press, see, visit } from "./browser-driver.ts";
import { openTerminal, TERMINAL_ENV } from "./in-terminal.ts";

const [provider, browser] = [await startScriptedProvider(), await launchChromium()];
const laptop = await setUpLaptop({ ...provider.env, ...TERMINAL_ENV });
afterAll(() => Promise.all([laptop.close(), provider.close(), browser.close()]));

async function build(name) {
  provider.script = toolCourse(name);
  const built = await laptop.learn([
    `${TALLY.request} with ${name}`,
    "--docs",
    "docs",
    "--yes",
    "--lessons",
    "1",
    "--wait",
    "--out",
    name,
  ]);
  expect(built).toMatchObject({ code: 0 });
  const cwd = join(laptop.home, name);
  const { manifest, lessons } = await openCourse(cwd);
  expect(lessons).toMatchObject([{ state: "ready", exercise: "verified" }]);
  expect(provider.steps(/mend/)).toEqual([]);
  return {
    cwd,
    id: manifest.id,
    folder: lessons[0].folder,
    said: built.stdout + built.stderr,
    learn: (...args) => laptop.learn(args, { cwd }),
  };
}

/** Types each line once the prompt is back, and waits for what it should show. */
async function inShell(cwd, lines) {
  const terminal = openTerminal(["shell"], { cwd, env: laptop.env });
  onTestFinished(terminal.close);
  await terminal.shows("exercise $ ");
  for (const [keys, shown] of lines) {
    terminal.press(keys);
    await terminal.shows(shown);
  }
  terminal.press("exit\r");
  expect((await terminal.ended).code).toBe(0);
}

async function inPane({ id }, lines) {
  const { url, token } = JSON.parse(await readFile(join(laptop.learnHome, "server.json"), "utf8"));
  const visited = await visit(browser, `${url}/#token=${token}&course=${id}`);
  const { page } = visited;
  await press(page, /lesson 1/);
  await see(page, "exercise $");
  await page.locator(".xterm").click();
  for (const [keys, shown] of lines) {
    await page.keyboard.type(keys);
    await see(page, shown);
  }
  await press(page, "Check my work");
  await see(page, "Passed: step 1.");
  return { ...visited, url, token };
}

test("a Go course is built, and go test checks it", async () => {
  const { learn, folder, said } = await build("go");
  expect(said).toMatch(/checked by go test, on Go 1\.\d+/);
  expect(await learn("check")).toMatchObject({ code: 1, stdout: expect.stringContaining("got 1, want 3") });
  await cp(join(folder, ".answers/solution"), join(folder, "exercise"), { recursive: true });
  expect((await learn("check", "1")).code).toBe(0);
});

test("a Git conflict is settled in an editor, in a terminal and then in the page", async () => {
  const course = await build("git");
  expect(await readdir(course.folder)).not.toContain("exercise");
  await inShell(course.cwd, [
    ["cat limit.txt\r", "<<<<<<< HEAD"],
    ["learn check\r", /the branch is merged[\s\S]*exercise \$ /],
    ["nano limit.txt\r", "GNU nano"],
    // Cuts three lines, keeps one, cuts the last, then saves and leaves.
    ["\u000b\u000b\u000b\u000e\u000b\u0013\u0018", "exercise $ "],
  ]);
  expect((await course.learn("check")).code).toBe(1);
  const input = "git status --short | sed s/^/status:/\nseq 200 >long; git diff --no-index /dev/null long; rm long\n";
  const piped = await laptop.learn(["shell"], { cwd: course.cwd, input });
  expect(piped.stdout.match(/status:[A-Z? ]{2} .*/g)).toEqual([expect.stringContaining("limit.txt")]);
  expect(piped.stdout).toContain("200");
  await inShell(course.cwd, [["git commit -am Merged && learn check\r", /Passed[\s\S]*exercise \$ /]]);
  expect((await course.learn("check", "1")).code).toBe(0);

  expect((await course.learn("reset", "1")).code).toBe(0);
  expect((await course.learn("check", "1")).code).toBe(1);
  const { page, faults, inspect, url, token } = await inPane(course, [
    ["cat limit.txt\n", "<<<<<<< HEAD"],
    ["echo 110 >limit.txt; git commit -am Merged\n", /\[main \w+\] Merged/],
  ]);
  await inspect("shell");
  await page.locator(".xterm").click();
  await page.keyboard.type("exit\n");
  await press(page, "Open it again");
  await press(page, /^Terminal$/);
  await see(page, "exercise $");
  expect(faults).toEqual([]);

  const open = (headers) =>
    fetch(`${url}/v1/courses/${course.id}/lessons/u1-l1/shell`, {
      method: "POST",
      headers: { "content-type": "application/json", ...headers },
      body: JSON.stringify({ rows: 24, columns: 80 }),
    });
  expect((await open({})).status).toBe(401);
  expect((await open({ authorization: `Bearer ${token}`, origin: "http://127.0.0.1:1" })).status).toBe(403);
});

test("a slow PostgreSQL query is mended in psql, in a terminal and then in the page", async () => {
  const course = await build("postgresql");
  const explain = "EXPLAIN SELECT * FROM counts WHERE name = 'c7';";
  await inShell(course.cwd, [
    ["psql\r", "=# "],
    [`${explain}\r`, "Seq Scan"],
    ["CREATE INDEX ON counts (name);\r", "\nCREATE INDEX\n"],
    ["\\q\r", "exercise $ "],
    ["learn check\r", /Passed[\s\S]*exercise \$ /],
  ]);
  expect((await course.learn("check", "1")).code).toBe(0);
  await course.learn("reset", "1");
  const { faults } = await inPane(course, [
    ["psql\n", "=#"],
    [`${explain}\n`, "Seq Scan"],
    [`CREATE INDEX ON counts (name); ${explain}\n`, "Index Scan"],
  ]);
  expect(faults).toEqual([]);
  expect((await course.learn("check", "1")).code).toBe(0);
});

test("a team's server opens no shell, and its page gives the two commands", async () => {
  const stack = await startStack({ env: { LEARN_SANDBOX: "bubblewrap" } });
  onTestFinished(stack.close);
  stack.provider.script = toolCourse("git");
  const { id } = await stack.build();
  expect((await stack.call("POST", `/v1/courses/${id}/lessons/u1-l1/shell`, { rows: 24, columns: 80 })).status).toBe(
    404,
  );
  const { page, inspect } = await visit(browser, `${stack.url}/#token=${TOKEN}&course=${id}`);
  await press(page, "Start lesson 1");
  await see(page, new RegExp(`learn pull ${id}\\s*learn shell u1-l1`));
  await inspect("no-shell");
});
