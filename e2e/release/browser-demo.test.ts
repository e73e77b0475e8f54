import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { unpackCourse } from "@coursewright/course";
import { setUpLaptop } from "@coursewright/testkit/laptop";
import { until } from "@coursewright/testkit/platform";
import { expect, onTestFinished, test } from "vitest";
import { launchChromium, press, see, visit, writeFile } from "../browser-driver.ts";

// It relies on no wording, title or id of the demo, so the demo can be recorded again.
test("the demo goes from a typed request to a passed exercise, a quiz and a due review", {
  timeout: 1_800_000,
}, async () => {
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const laptop = await setUpLaptop();
  onTestFinished(() => laptop.close());
  const server = laptop.start(["serve", "--port", "0"]);
  onTestFinished(async () => void (server.child.kill() && (await server.ran)));
  await until("the server is up", () => laptop.serverPid());
  const { url, token } = JSON.parse(await readFile(join(laptop.learnHome, "server.json"), "utf8"));
  const api = async (path, body) => {
    const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
    const sent = body && { method: "POST", body: JSON.stringify(body) };
    return (await fetch(`${url}/v1${path}`, { headers, ...sent })).json();
  };

  const { page, faults, received, inspect } = await visit(browser, `${url}/#token=${token}`);
  await see(page, "No model is set up");
  expect(page.url()).toBe(`${url}/#/`);
  await inspect("demo-home");
  await page.getByLabel("Your topic").pressSequentially((await api("/server")).demo);
  await press(page, "Build my course");
  await press(page, "Accept the outline");
  const id = page.url().split("/").at(-1);
  await page.getByText("Ready", { exact: true }).waitFor({ timeout: 1_500_000 });
  await inspect("demo-course");

  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download")]);
  const inFolder = await unpackCourse(await readFile(await download.path()));
  const files = new Map([...inFolder].map(([path, text]) => [path.replace(/^[^/]+\//, ""), text]));
  const lessons = JSON.parse(files.get("course.json")).units.flatMap((unit) => unit.lessons);
  const lesson = lessons.find(({ exercise, questions }) => exercise === "verified" && questions > 0);
  const other = lessons.find((each) => each !== lesson && each.questions > 0);
  const keyOf = ({ path }) => JSON.parse(files.get(`${path}/.answers/quiz.json`));

  await page.locator(`a.entry[href$="/${lesson.id}"]`).click();
  await page.locator("pre .syntax-keyword").first().waitFor();
  await inspect("demo-reading");
  await page.getByRole("button", { name: "Source 1", exact: true }).first().click();
  expect(await page.getByRole("dialog").getByRole("figure").count()).toBe(lesson.facts[0].passages.length);
  await inspect("demo-source");
  await page.keyboard.press("Escape");

  await press(page, "Run tests");
  await see(page, /^Not yet/);
  expect(await page.locator(".tests .fail").first().innerText()).not.toContain("error TS");
  await press(page, "Take a hint");
  await see(page, /^Hint 1 of/);
  await inspect("demo-failing");
  await press(page, "Ask the tutor");
  await page.getByLabel("Your question").fill(lesson.facts[0].text);
  await page.keyboard.press("Enter");
  await page.getByRole("log").getByRole("figure").first().waitFor();
  await page.keyboard.press("Escape");
  const solution = `${lesson.path}/.answers/solution/`;
  for (const [path, content] of files) {
    if (path.startsWith(solution)) await writeFile(page, path.slice(solution.length), content);
  }
  await page.keyboard.press("ControlOrMeta+Enter");
  await see(page, /^Passed/);
  await inspect("demo-passed");

  await press(page, "Take the quiz");
  const key = keyOf(lesson);
  const explanation = JSON.stringify(key[0].explanation);
  for (const [index, { answer }] of key.entries()) {
    const inputs = page.getByRole("group").nth(index).locator("input");
    await (typeof answer === "string" ? inputs.fill(answer) : inputs.nth(answer).check());
  }
  expect(await received()).not.toContain(explanation);
  await press(page, "Check my answers");
  await see(page, `${key.length} of ${key.length} right`);
  expect(await received()).toContain(explanation);

  // A question that was missed last week, in the terminal.
  const time = new Date(Date.now() - 7 * 86_400_000).toISOString();
  const answers = [{ question: keyOf(other)[0].id, correct: false }];
  const missed = { id: "last-week", learner: "ada", time, lesson: other.id, kind: "quiz", passed: false, answers };
  await api(`/courses/${id}/progress`, { attempts: [missed] });
  await page.goto(`${url}/#token=${token}&course=${id}`);
  await page.reload();
  await see(page, `1 of ${lessons.length} lessons done`);
  await press(page, "Review 1 due");
  await page.getByRole("group").locator("input").first().press("Space");
  await page.keyboard.type("a");
  await press(page, "Check my answer");
  await see(page, /^(Right|Not quite)\.$/);
  await inspect("demo-review");
  await press(page, "Go on");
  await see(page, "That is all for today");

  const { attempts } = await api(`/courses/${id}/progress`);
  expect([...new Set(attempts.map(({ kind, passed }) => `${kind} ${passed ?? ""}`))]).toEqual([
    "quiz false",
    "check false",
    "hint ",
    "check true",
    "quiz true",
    "review ",
  ]);
  expect(faults).toEqual([]);
});
