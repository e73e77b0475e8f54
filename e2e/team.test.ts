import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, rm, symlink, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { parseEnv } from "node:util";
import { packCourse } from "@coursewright/course";
import { callerOf } from "@coursewright/testkit/gateway";
import { setUpLaptop } from "@coursewright/testkit/laptop";
import { tallyAnswer } from "@coursewright/testkit/shipped";
import { stackForFile, TOKEN } from "@coursewright/testkit/stack";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { launchChromium, press, see, visit } from "./browser-driver.ts";

const { url, build, call } = await stackForFile();
const laptops = [];
afterAll(() => Promise.all(laptops.map((laptop) => laptop.close())));

async function laptopWith(settings) {
  const laptop = await setUpLaptop(settings, { bare: true });
  laptops.push(laptop);
  return laptop;
}

const owner = await laptopWith({ LEARN_URL: url, LEARN_TOKEN: TOKEN });
const course = await build({ lessons: 2 });
const lesson = course.manifest.units[0].lessons[0].path;

test("an owner shares a course, a member takes it in the terminal and the browser, and the owner sees them stuck", async () => {
  const bob = await laptopWith(parseEnv((await owner.learn(["token", "create", "Bob", "--budget", "2"])).stdout));
  expect((await owner.learn(["share", "bob", "--course", course.id])).stdout).toContain(`learn pull ${course.id}`);
  expect((await bob.learn([])).stdout).toMatch(new RegExp(`^${course.id.slice(0, 8)} .* shared by operator`));

  const pulled = await bob.learn(["pull", course.id.slice(0, 8)]);
  expect(pulled.stdout).toContain("operator shared this course with you, and can see which lesson you are on");
  const cwd = join(bob.home, "courses/tally");
  const mine = join(cwd, lesson, "exercise/counter.ts");
  await writeFile(mine, "// Bob's work");
  for (const _ of [1, 2]) {
    const { questions } = JSON.parse((await bob.learn(["quiz", "--json"], { cwd })).stdout);
    const wrong = questions
      .map((each) => tallyAnswer(each, false))
      .map(({ text, choice }) => text ?? "abcd"[choice[0]]);
    await bob.learn(["quiz", "--answers", wrong.join()], { cwd });
  }
  const log = await readFile(join(cwd, ".learn/progress.jsonl"), "utf8");
  expect(JSON.parse((await bob.learn(["pull", "--json"], { cwd })).stdout)).toMatchObject({ out: cwd, written: 2 });
  expect(await readFile(mine, "utf8")).toBe("// Bob's work");
  expect(await readFile(join(cwd, ".learn/progress.jsonl"), "utf8")).toBe(log);
  expect(await bob.learn(["report", "Too hard"], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("Only its owner"),
  });
  expect((await owner.learn(["status", "--team", course.id])).stdout).toMatch(
    /bob +0 of 2 +1\. .*\nbob is stuck on lesson 1: failed the quiz 2 times/,
  );

  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const { page, faults, inspect } = await visit(browser, `${url}/#token=${bob.env.LEARN_TOKEN}`);
  await press(page, /Shared by operator/);
  await see(page, "operator shared this course with you");
  const changes = page.getByText(/^(Report|Share|Raise the cap|Stop building|Resume|Team)$/);
  expect(await changes.count()).toBe(0);
  await press(page, "Start lesson 1");
  await see(page, "// Bob's work");
  await press(page, "Take a hint");
  await see(page, "Two numbers compete");
  expect(await changes.count()).toBe(0);
  expect((await callerOf({ url, token: TOKEN }).json("GET", `/v1/courses/${course.id}/progress`)).attempts).toEqual([]);

  await page.goto("about:blank");
  await page.goto(`${url}/#token=${TOKEN}&course=${course.id}`);
  await see(page, "failed the quiz 2 times");
  await inspect("team");
  await press(page, "Remove bob");
  await page.getByText("Stuck", { exact: true }).waitFor({ state: "detached" });
  await page.getByLabel("Share with").fill("bob");
  await page.keyboard.press("Enter");
  await see(page, "Stuck");
  expect(faults).toEqual([]);

  await owner.learn(["token", "budget", "bob", "3"]);
  await owner.learn(["token", "revoke", "bob"]);
  expect((await owner.learn(["token", "list"])).stdout).toMatch(/bob +\$0.00 +\$3.00 .* revoked/);
  expect(await bob.learn([])).toMatchObject({ code: 2, stderr: expect.stringContaining("That token was revoked") });
  const env = parseEnv((await owner.learn(["token", "renew", "bob"])).stdout);
  expect((await bob.learn(["share", "--remove", "bob"], { cwd, env })).stdout).toContain("You have left");
});

test("a hostile server's archive reaches neither outside the folder nor the learner's own files", async () => {
  const view = await (await call("GET", `/v1/courses/${course.id}`)).text();
  let extra = [];
  const server = createServer(async ({ url: path }, response) => {
    const files = new Map([...course.files, ...extra.map((name) => [name, "theirs"])]);
    response.end(path.endsWith("/archive") ? await packCourse(files) : view);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  const { learn, home } = await laptopWith({
    LEARN_URL: `http://127.0.0.1:${server.address().port}`,
    LEARN_TOKEN: "any",
  });
  const [out, outside] = [join(home, "mine"), join(home, "outside")];
  const pull = () => learn(["pull", course.id, "--out", out]);
  await mkdir(outside);

  extra = [`${lesson}/.answers/../../../../../outside/a`];
  expect(await pull()).toMatchObject({ code: 1, stderr: expect.stringContaining("could leave its folder") });
  await rm(out, { recursive: true });

  extra = ["../outside/a", join(outside, "b"), ".git/config", `${lesson}/exercise/.git/config`];
  expect(await pull()).toMatchObject({ code: 0, stderr: expect.stringContaining("Left out 4 files") });
  await writeFile(join(out, "notes.md"), "mine");
  await symlink(outside, join(out, lesson, "exercise/link"));
  extra = ["notes.md", `${lesson}/exercise/link/c`];
  expect((await pull()).code).toBe(0);

  expect(await readdir(outside)).toEqual([]);
  expect(await readFile(join(out, "notes.md"), "utf8")).toBe("mine");
  expect(existsSync(join(out, ".git"))).toBe(false);
});
