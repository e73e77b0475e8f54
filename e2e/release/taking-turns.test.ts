import { readFile, writeFile as save } from "node:fs/promises";
import { join } from "node:path";
import { openCourse } from "@coursewright/course";
import { TALLY } from "@coursewright/testkit";
import { setUpLaptop, startScriptedProvider } from "@coursewright/testkit/laptop";
import { until } from "@coursewright/testkit/platform";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { editorText, launchChromium, press, see, visit, writeFile } from "../browser-driver.ts";
import { inTerminal, openTerminal, TERMINAL_ENV } from "../in-terminal.ts";

const browser = await launchChromium();
const provider = await startScriptedProvider();
const laptop = await setUpLaptop({ ...provider.env, ...TERMINAL_ENV });
afterAll(() => Promise.all([browser.close(), laptop.close(), provider.close()]));

test("Chromium and a terminal take turns on one exercise, through a restart and a conflicting edit", async () => {
  const built = await laptop.learn([TALLY.request, "--docs", "docs", "--lessons", "1", "--yes", "--wait"]);
  expect(built, built.stderr).toMatchObject({ code: 0 });
  const here = { cwd: join(laptop.home, "courses/tally"), env: laptop.env };
  const [{ folder }] = (await openCourse(here.cwd)).lessons;
  const file = join(folder, "exercise/counter.ts");
  const starter = await readFile(file, "utf8");
  const solved = await readFile(join(folder, ".answers/solution/counter.ts"), "utf8");
  const json = async (...args) => JSON.parse((await laptop.learn([...args, "--json"], here)).stdout);
  const onDisk = (text) => until(`the folder has ${text}`, async () => (await readFile(file, "utf8")).includes(text));

  const { url } = await json("open");
  const { page, faults, inspect } = await visit(browser, url);
  await press(page, "Start lesson 1");
  await see(page, "TODO");

  // What is typed in the page is checked by the terminal, and the page shows that result.
  const watching = openTerminal(["check", "--watch"], here);
  onTestFinished(watching.close);
  await watching.shows("0 of 1 test pass");
  await page.getByRole("button", { name: "Solution: try first" }).waitFor();
  await writeFile(page, "counter.ts", `${starter.replace("return count;", "return count + more;")}// in the page\n`);
  await watching.shows("0 of 1 test pass");
  await see(page, "Not yet: 0 of 1 test pass.");
  watching.press("h");
  await see(page, "Two numbers compete");
  await save(file, `${await readFile(file, "utf8")}// in an editor\n`);
  await see(page, "// in an editor");
  await watching.shows("0 of 1 test pass");
  watching.press("q");
  await watching.ended;

  // With the server dead, both sides edit the same file, and the page is not even reloaded.
  process.kill(await laptop.serverPid(), "SIGKILL");
  await until("the server has gone", async () => (await laptop.serverPid()) === undefined);
  await writeFile(page, "counter.ts", `${starter}// typed while it was away\n`);
  await see(page, "Not saved yet");
  await save(file, `${solved}// solved in an editor\n`);
  expect((await inTerminal(["check"], [], here)).code).toBe(0);
  expect((await json("open")).url).toBe(url);
  await see(page, "counter.ts was changed elsewhere while you typed.");
  expect(await readFile(file, "utf8")).toContain("solved in an editor");
  await inspect("clash");
  await press(page, "Keep what I typed");
  await onDisk("typed while it was away");

  // Nothing is lost: the terminal brings the passing answer back, and the page the typed one.
  const { versions } = await json("restore", "1");
  await inTerminal(["restore", "1", "--to", String(versions.findIndex(({ passed }) => passed) + 1)], [], here);
  await see(page, "solved in an editor");
  await page.getByRole("link", { name: /^(Steps|Exercise) passed/ }).waitFor();
  await press(page, "Earlier versions");
  await page.locator(".version").first().waitFor();
  const kept = (await page.locator(".version").allTextContents()).join();
  for (const text of ["// in the page", "// in an editor", "// typed while it was away"]) expect(kept).toContain(text);
  await page.locator(".version", { hasText: "typed while it was away" }).getByRole("button").first().click();
  await onDisk("typed while it was away");

  // A second tab sees the first one's save, and a draft that outlived a reload overwrites nothing.
  const other = await page.context().newPage();
  await other.goto(page.url());
  await page.route("**/files", (route) => (route.request().method() === "PUT" ? route.abort() : route.continue()));
  await see(other, "typed while it was away");
  await writeFile(other, "counter.ts", "// from the second tab");
  await onDisk("from the second tab");
  await see(page, "from the second tab");
  await writeFile(page, "counter.ts", "// an old draft");
  await see(page, "Not saved yet");
  await save(file, solved);
  await page.reload();
  await page.unroute("**/files");
  await press(page, "Take the other");
  await until("the editor has the folder's", async () => (await editorText(page)).includes("Math.min"));
  expect(await readFile(file, "utf8")).toBe(solved);
  expect(faults).toEqual([]);
});
