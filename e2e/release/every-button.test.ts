import { existsSync } from "node:fs";
import { cp, mkdir, readFile, writeFile as save } from "node:fs/promises";
import { join } from "node:path";
import { unpackCourse } from "@coursewright/course";
import { TALLY, tallyDocs, withIdea } from "@coursewright/testkit";
import { textsUnder } from "@coursewright/testkit/fixtures";
import { callerOf } from "@coursewright/testkit/gateway";
import { setUpLaptop, startScriptedProvider } from "@coursewright/testkit/laptop";
import { until } from "@coursewright/testkit/platform";
import { afterAll, beforeEach, expect, test } from "vitest";
import { chooseAnswers, editorText, launchChromium, press, see, visit, writeFile } from "../browser-driver.ts";

// One laptop, from no key to a deleted course. Each test goes on from the one before.
const ROOT = join(import.meta.dirname, "../..");
const browser = await launchChromium();
const provider = await startScriptedProvider();
const laptop = await setUpLaptop({
  ...provider.env,
  GEMINI_API_KEY: "",
  LEARN_IDLE_SECONDS: "600",
  LEARN_RETRY_MS: "2000",
});
afterAll(() => Promise.all([browser.close(), laptop.close(), provider.close()]));
beforeEach(() => provider.reset());

const learn = async (...args) => JSON.parse((await laptop.learn([...args, "--json"])).stdout);
const copied = join(laptop.home, "from a friend");
await cp(join(ROOT, "fixtures/0.2.0/home/courses/ready"), copied, { recursive: true });
const { url: link, course: copiedId } = await learn("open", copied);
const url = new URL(link).origin;
const token = (await readFile(join(laptop.learnHome, "token"), "utf8")).trim();
const api = callerOf({ url, token });
const folder = join(laptop.home, "courses/tally");
const exercise = join(folder, "units/u1-counters/u1-l1-the-amber-counter/exercise");
const pressed = new Set<string>();
let id;

/** Notes each button that is pressed, and each word on a page that belongs in a terminal. */
async function open(hash, signedInAs = token) {
  const visited = await visit(browser, `${url}/${signedInAs ? `#token=${signedInAs}` : ""}`);
  const { page, faults } = visited;
  await page.exposeFunction("pressed", (name) => pressed.add(name));
  await page.exposeFunction("leaked", (words) => faults.push(words));
  await page.addInitScript(`
    addEventListener("click", ({ target }) => {
      const button = target.closest("button");
      if (button) pressed((button.ariaLabel ?? button.textContent).trim());
    }, true);
    new MutationObserver(() => {
      const found = /.{0,60}(\\s--[a-z]{3}|learn resume|Invalid input|Too (big|small):).{0,60}/.exec(document.body?.textContent ?? "");
      if (found) leaked(found[0]);
    }).observe(document, { subtree: true, childList: true, characterData: true });`);
  await page.goto(`${url}/#${hash}`);
  await page.reload();
  return visited;
}

const unfold = (page, summary) => page.locator("details:not([open]) > summary", { hasText: summary }).click();
const status = (page, words) => page.locator("[role=status] > .badge", { hasText: words }).waitFor();
const inDialog = (page, name) => page.getByRole("dialog").getByRole("button", { name }).first().click();
async function ask(page, topic, fields = {}) {
  await page.getByLabel("Your topic").fill(topic);
  await page.getByLabel("Or a folder").setInputFiles(join(laptop.home, "docs"));
  await unfold(page, "Length, cap and model");
  for (const [label, value] of Object.entries(fields)) await page.getByLabel(label, { exact: true }).fill(value);
  await press(page, "Build my course");
}

test("with no key, the page signs in, leads to a model, and tries a key before it saves one", async () => {
  const { page, faults, inspect } = await open("/", null);
  await page.getByLabel("Token").fill("wrong");
  await press(page, "Sign in");
  await see(page, "That token is not valid.");
  await inspect("sign-in");
  await page.getByLabel("Token").fill(token);
  await press(page, "Sign in");
  await see(page, "No model is set up");
  await inspect("no-key");
  await press(page, "Switch between light and dark");
  expect(await page.evaluate("document.documentElement.style.colorScheme")).toBe("dark");
  await press(page, "Switch between light and dark");
  await page.getByRole("button", { name: "Skip to content" }).press("Enter");
  expect(await page.evaluate("document.activeElement.tagName")).toBe("MAIN");
  await press(page, "Try the demo");
  await see(page, "This is the demo.");

  await page.getByRole("link", { name: /1 of 2 lessons done/ }).click();
  await press(page, "Continue with lesson 2");
  await press(page, "Ask the tutor");
  await see(page, "needs a model, and this course has none");
  await page.getByLabel("Key", { exact: true }).fill("a-wrong-key-0123456789");
  await press(page, "Try and save");
  await see(page, "Nothing was saved.");
  await inspect("wrong-key");
  expect(existsSync(join(laptop.learnHome, "settings.json"))).toBe(false);
  await inDialog(page, "Close");

  await press(page, "Coursewright");
  provider.script = { "^probe/": () => ({ answer: true }) };
  await page.getByLabel("Key", { exact: true }).fill(provider.env.GEMINI_API_KEY);
  await press(page, "Try and save");
  await page.getByText("No model is set up").waitFor({ state: "detached" });
  const pid = await laptop.serverPid();
  await learn("open");
  expect(await laptop.serverPid()).toBe(pid);
  expect(await readFile(join(laptop.learnHome, "settings.json"), "utf8")).toContain(provider.env.GEMINI_API_KEY);
  expect(faults).toEqual([]);
});

test("a folder from elsewhere uses the tutor, whose conversation outlives a reload", async () => {
  provider.script = {
    "^tutor/": () => ({ paragraphs: [{ text: "Think of two numbers.", passages: [] }], inSources: false }),
  };
  const { page, faults, inspect } = await open(`/courses/${copiedId}/u1-l2/exercise`);
  await see(page, "My own note");
  await press(page, "Ask the tutor");
  await press(page, "Use gemini for this course");
  await page.getByText("needs a model").waitFor({ state: "detached" });
  await page.getByLabel("Your question").fill("Where does birch end?");
  await inDialog(page, /^Ask$/);
  await see(page, "Think of two numbers.");
  expect(provider.requests.at(-1).input).toContain("My own note");
  expect(provider.requests.at(-1).input).not.toContain("Math.min(");
  await page.reload();
  await press(page, "Ask the tutor");
  await see(page, "Think of two numbers.");
  await inspect("tutor");
  expect(faults).toEqual([]);
});

test("whatever a pause or a failure advises is done on the page", async () => {
  const { page, faults, inspect } = await open("/");
  await page.getByLabel("Your topic").fill(TALLY.request);
  await page.getByLabel("Docs on the web").fill("not-a-url");
  await press(page, "Build my course");
  await see(page, "is not a web address");
  await page.getByLabel("Docs on the web").clear();
  await page.getByLabel("Or your own files").setInputFiles(join(laptop.home, "docs/amber.md"));
  await unfold(page, "Length, cap and model");
  await page.getByLabel("Lessons").fill("2");
  await page.getByLabel("Cap in USD").fill("0.0001");
  await press(page, "Build my course");
  await see(page, "Too little to teach from");
  await inspect("too-little");
  await save(join(laptop.home, "docs/broken.pdf"), "%PDF-1.4 cut short");
  await page.getByLabel("Or a folder").setInputFiles(join(laptop.home, "docs"));
  await press(page, "Go on with these");
  id = page.url().split("/").at(-1);
  await see(page, /It needs about \$\d/);
  await inspect("capped");
  await page.getByLabel("New cap in USD").fill("4");
  provider.fault = () => "server-error";
  await press(page, "Raise and go on");
  await see(page, /not answering \(try \d of 6\)/);
  await inspect("not-answering");
  await press(page, "Stop building");
  await see(page, "You stopped this build.");
  provider.fault = undefined;
  await press(page, "Resume");
  await see(page, "First, about you");
  await inspect("questions");
  await press(page, "Start the research");

  await see(page, "Does this outline suit you?");
  await see(page, "broken.pdf");
  await inspect("outline");

  provider.script = { "^plan/": (sound, { input }) => (input.includes("Unspeakable") ? "No." : sound) };
  await page.getByLabel("Or say what to change").fill("Unspeakable");
  await press(page, "Change it");
  await status(page, "Failed");
  await inspect("failed-change");
  await page.getByLabel("Say the change in other words").fill("Gentler, please");
  await press(page, "Change it");
  await page.getByLabel("Or say what to change").fill("Unspeakable");
  expect(provider.requests.findLast(({ step }) => /^plan.*repair/.test(step)).input).toContain("Gentler, please");
  await press(page, "Change it");
  provider.script = { ...provider.script, "^lesson/u1-l2/": () => "No." };
  await press(page, "Accept the outline as it was");
  await status(page, "1 lesson failed");

  const calls = provider.calls.length;
  await press(page, "Try again");
  await until("it has tried again", () => provider.calls.length > calls);
  await until("it has failed again", async () => !(await api.json("GET", `/v1/courses/${id}`)).working);
  await page.reload();
  await status(page, "1 lesson failed");
  provider.reset();
  await unfold(page, "Another model");
  await page.getByLabel("Model", { exact: true }).fill("gemini-3.5-flash-lite");
  await press(page, "Go on with this model");
  await status(page, "Ready");
  expect(provider.calls.find(({ step }) => /u1-l2.*steps/.test(step)).model).toBe("gemini-3.5-flash-lite");
  await inspect("ready");

  expect(existsSync(join(exercise, "counter.ts"))).toBe(true);
  expect((await learn()).courses).toContainEqual(expect.objectContaining({ id, out: folder }));
  expect((await laptop.learn(["cost", id.slice(0, 6)])).stdout).toContain(`Counting with Tally (${id.slice(0, 8)})`);
  for (const command of ["stop", "resume"])
    expect(await learn(command, id.slice(0, 6))).toMatchObject({ id, status: "ready" });
  expect(faults).toEqual([]);
});

test("a lesson is read, worked, started over, brought back, reported and reviewed", async () => {
  const { page, faults, inspect } = await open(`/courses/${id}/u1-l1`);
  await press(page, "Source 1");
  await see(page, "whatever is added");
  await page.goBack();
  await page.getByRole("dialog").waitFor({ state: "hidden" });
  await inspect("reading");
  await press(page, "Take a hint");
  await press(page, "Take another hint");
  await see(page, "The smaller of them wins.");

  await writeFile(page, "counter.ts", "for (;;);");
  await press(page, "Run tests");
  await press(page, "Cancel");
  await see(page, "runs the tests");
  await press(page, "Add a file");
  await page.getByLabel("Its name").fill("../limit.ts");
  await press(page, "Add it");
  await page.getByRole("dialog").getByRole("alert").waitFor();
  await page.getByLabel("Its name").fill("limit.ts");
  await press(page, "Add it");
  await writeFile(page, "limit.ts", "export const LIMIT = 110;");
  const answer = `import { LIMIT } from "./limit.ts";
export const add = (count: number, more: number) => Math.min(count + more, LIMIT);
export const isFull = (count: number) => count >= LIMIT;`;
  await writeFile(page, "counter.ts", answer);
  await press(page, "Run tests");
  await see(page, "Passed: steps 1 and 3.");
  await press(page, "Step 1, passed");
  await press(page, "Step 2");
  await page.getByLabel("What it prints").fill("7");
  await press(page, "Check my prediction");
  await see(page, "Say whether the limit is reached");
  await page.context().grantPermissions(["clipboard-read"]);
  await press(page, "Show the solution");
  await press(page, "Copy counter.ts");
  expect(await page.evaluate("navigator.clipboard.readText()")).toContain("Math.min(count + more, 110)");
  await inspect("solution");
  await inDialog(page, "Close");

  await press(page, "Start over");
  await press(page, "Restore the starter");
  await see(page, "return false");
  expect(existsSync(join(exercise, "limit.ts"))).toBe(false);
  await press(page, "Earlier versions");
  await see(page, "Passed its check");
  await inspect("versions");
  await page.locator(".version", { hasText: "Passed its check" }).getByRole("button").click();
  await press(page, "limit.ts");
  await press(page, "Remove this file");
  await until("it is gone", () => !existsSync(join(exercise, "limit.ts")));

  const solved = await readFile(join(exercise, "../.answers/solution/counter.ts"), "utf8");
  for (const [choice, typed, left] of [
    ["Keep what I typed", "// mine", "// mine"],
    ["Take the other", "// mine too", solved],
  ]) {
    await page.route("**/files", (route) => route.abort());
    await writeFile(page, "counter.ts", typed);
    await save(join(exercise, "counter.ts"), solved);
    await page.unroute("**/files");
    await press(page, choice);
    await see(page, /^Saved$/);
    expect(await readFile(join(exercise, "counter.ts"), "utf8")).toBe(left);
  }
  await press(page, "Run tests");
  await press(page, "Take the quiz");
  await chooseAnswers(page, false);
  await page.reload();
  await press(page, "Check my answers");
  await see(page, "Not passed yet");
  await inspect("quiz");
  await press(page, "Take it again");
  await chooseAnswers(page, true);
  await press(page, "Check my answers");
  await see(page, "Quiz passed");

  const added = "A limit is the most that a counter holds.";
  provider.script = { "/mend$": (repair) => withIdea(repair, added) };
  await press(page, "Whole lesson");
  await press(page, "Report");
  await page.getByLabel("What is wrong").fill("It never says what a limit is");
  await page.reload();
  await press(page, "Report");
  await press(page, "Send it back");
  await see(page, "The lesson was revised after your report.");
  await see(page, added);

  const time = new Date(Date.now() - 7 * 86_400_000).toISOString();
  const old = { learner: "ada", time, lesson: "u1-l2", passed: true };
  const answers = ["q1", "q2", "q3"].map((question) => ({ question, correct: true }));
  const attempts = [
    { ...old, id: "a", kind: "check" },
    { ...old, id: "b", kind: "quiz", answers },
  ];
  await api.json("POST", `/v1/courses/${id}/progress`, { attempts });
  await page.goto(`${url}/#/courses/${id}`);
  await see(page, "You have finished every lesson.");
  await inspect("finished");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download")]);
  const files = await unpackCourse(await readFile(await download.path()));
  expect(files.get("tally/units/u1-counters/u1-l1-the-amber-counter/exercise/counter.ts")).toBe(solved);
  await press(page, "Review 1 due");
  await chooseAnswers(page, true, 120);
  await press(page, "Check my answer");
  await see(page, "Right.");
  await press(page, "Go on");
  await see(page, "That is all for today");
  expect(faults).toEqual([]);
});

test("a course is exported, examined, reviewed by a model and added to, and the new lesson is skipped", async () => {
  provider.script = { "^tutor/": () => ({ inSources: true, paragraphs: [{ text: "Name the limit.", passages: [] }] }) };
  const { page, faults } = await open(`/courses/${id}/u1-l1`);
  await press(page, "Get feedback");
  await press(page, "Review my answer");
  await see(page, "Name the limit.");
  await page.goto(`${url}/#/courses/${id}`);
  const [cards] = await Promise.all([page.waitForEvent("download"), press(page, "Export for Anki")]);
  expect(await readFile(await cards.path(), "utf8")).toContain("#guid column:1");
  await press(page, "Take a mock exam");
  await press(page, "Begin");
  await press(page, "Hand it in");
  await see(page, "0 of 8 right");
  await press(page, "Back to the course");
  await press(page, "Add a lesson");
  await page.getByLabel("Its topic").fill("juniper");
  await press(page, "Write it");
  await see(page, "stop at 200");
  await press(page, /^Skip$/);
  await press(page, "Mark it as skipped");
  await page.locator(".badge", { hasText: "Skipped" }).waitFor();
  await press(page, "Coursewright");
  await press(page, "20 min");
  await page.getByRole("button", { name: "20 min", pressed: true }).waitFor();
  expect(faults).toEqual([]);
});

test("a refresh from the wrong docs is held, can be confirmed, and can be undone", async () => {
  const wrong = join(laptop.home, "wrong");
  await mkdir(wrong);
  for (const name of ["cedar.md", "delta.md"]) await save(join(wrong, name), tallyDocs()[name]);
  const { page, faults, inspect } = await open(`/courses/${id}`);
  await unfold(page, "Read them again");
  await page.getByLabel("Or a folder").setInputFiles(wrong);
  await press(page, "Refresh the course");
  await see(page, "so nothing was changed");
  expect(provider.calls).toEqual([]);
  await inspect("held");
  await press(page, "Rebuild from them anyway");
  await see(page, "back to be rebuilt");
  await press(page, "Undo the last refresh");
  await see(page, "The last refresh was undone.");
  await status(page, "Ready");
  await see(page, "You have finished every lesson");
  expect(faults).toEqual([]);
});

test("a member's files are stored as they type, and their tab says when they are removed", async () => {
  const bob = await api.json("POST", "/v1/tokens", { name: "bob" });
  const { page, faults, inspect } = await open(`/courses/${id}`);
  await page.getByLabel("Share with").fill("bob");
  await press(page, /^Share$/);
  await page.getByRole("button", { name: "Remove bob" }).waitFor();
  await inspect("team");
  const member = await open(`/courses/${id}/u1-l1/exercise`, bob.token);
  expect(await editorText(member.page)).toContain("TODO");
  await writeFile(member.page, "counter.ts", "// Bob's");
  await see(member.page, /^Saved$/);
  const out = join(laptop.home, "bobs");
  const env = { LEARN_URL: url, LEARN_TOKEN: bob.token, LEARN_HOME: join(laptop.home, "bobs-home") };
  await laptop.learn(["pull", id, "--out", out], { env });
  expect(await readFile(join(exercise.replace(folder, out), "counter.ts"), "utf8")).toBe("// Bob's");
  expect(await readFile(join(exercise, "counter.ts"), "utf8")).not.toContain("Bob");
  await press(page, "Remove bob");
  await see(member.page, "operator no longer shares this course with you");
  await press(member.page, "Sign out");
  await see(member.page, "Sign in");
  expect([...faults, ...member.faults]).toEqual([]);
});

test("an outline that is over its cap is cut or paid for, and a self-checked exercise is judged", async () => {
  const selfCheck = {
    kind: "self-check",
    checklist: ["It names the limit.", "It says what for."],
    answer: "So a fault shows early.",
  };
  provider.script = {
    "^plan/(?!.*review)": (sound) => ({ ...sound, runtime: null }),
    "/steps$": (sound) => ({ ...sound, steps: sound.steps.map((step) => ({ ...step, work: selfCheck })) }),
  };
  const { page, faults, received, inspect } = await open("/");
  await ask(page, "I want to explain Tally", { Lessons: "6" });
  await press(page, "Start the research");
  await see(page, "Does this outline suit you?");
  const path = `/v1/courses/${page.url().split("/").at(-1)}`;
  await api.json("POST", `${path}/resume`, { capUsd: (await api.json("GET", path)).forecast.usd * 0.8 });
  await see(page, "The cap is too low");
  await inspect("shortfall");
  await press(page, /^Plan it again with/);
  await until("it is planned again", () => provider.steps(/^plan\/r1/).length > 0);
  await until("it waits again", async () => (await api.json("GET", path)).status === "waiting");
  await page.reload();
  await press(page, /^Raise the cap to/);
  await press(page, "Start lesson 1");
  await press(page, "Compare with the model answer");
  await see(page, "Write your own answer first.");
  expect(await received()).not.toContain(selfCheck.answer);
  await writeFile(page, "answer.md", "It has a limit.");
  await inspect("self-check");
  for (const verdict of ["Not yet", "Mine meets the checklist"]) {
    await press(page, "Compare with the model answer");
    await see(page, selfCheck.answer);
    await inDialog(page, verdict);
    await page.getByRole("dialog").waitFor({ state: "hidden" });
  }
  await page.getByRole("button", { name: "Step 1, passed" }).waitFor();
  expect(faults).toEqual([]);
});

test("a build that fails before its outline can be asked for again, and is deleted with its uploads", async () => {
  provider.script = { "^intake/": () => "No." };
  const { page, faults } = await open("/");
  const uploads = async () => (await api.json("GET", "/v1/uploads")).uploads.length;
  const before = await uploads();
  await save(join(laptop.home, "docs/more.md"), "# More\n\nOnly this course has it.");
  await ask(page, "I want to learn knots", { Lessons: "1" });
  await status(page, "Failed");
  const failed = page.url().split("/").at(-1);
  await press(page, "Ask again");
  expect(await page.getByLabel("Your topic").inputValue()).toBe("I want to learn knots");

  expect(await uploads()).toBe(before + 1);
  await learn("delete", failed.slice(0, 8), "--yes");
  expect(await uploads()).toBe(before);
  expect(faults).toEqual([]);
});

test("an outline is accepted as it stands", async () => {
  const { page } = await open("/");
  await ask(page, "I want to count with Tally", { Lessons: "1" });
  await press(page, "Start the research");
  await press(page, "Accept the outline");
  await status(page, "Ready");
});

test("a course is deleted, on the page or in a terminal, only after a yes, and its folder stays", async () => {
  for (let number = 0; number < 20; number++)
    await api.json("POST", "/v1/courses", { request: `Knots ${number}`, capUsd: 0.0001 });
  const { page, faults } = await open("/");
  await press(page, "Show older courses");
  await page.locator(`a[href$="${id}"]`).waitFor();
  await page.context().setOffline(true);
  await page.locator(`a[href$="${id}"]`).click();
  await see(page, "The server does not answer");
  await page.getByRole("button", { name: "Try again" }).click();
  await page.context().setOffline(false);
  await press(page, /^Delete$/);
  await inDialog(page, "Close");
  const uploads = async () => (await api.json("GET", "/v1/uploads")).uploads.length;
  const before = await uploads();
  await press(page, /^Delete$/);
  await press(page, "Delete it for good");
  await see(page, "What do you want to learn?");
  expect((await api.send("GET", `/v1/courses/${id}`)).status).toBe(404);
  expect(await uploads(), "another course was made from the same docs").toBe(before);
  expect((await learn()).courses.map((course) => course.id)).not.toContain(id);
  expect(await readFile(join(exercise, "counter.ts"), "utf8")).toContain("Math.min");

  expect(await laptop.learn(["delete", copiedId.slice(0, 8)])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("--yes"),
  });
  expect(await learn("delete", copiedId.slice(0, 8), "--yes")).toEqual({ id: copiedId, deleted: true, out: copied });
  expect((await api.send("GET", `/v1/courses/${copiedId}`)).status).toBe(404);
  expect(faults).toEqual([]);
});

test("that was every button in the app's source", () => {
  const sources = [...textsUnder(join(ROOT, "apps/web/src/client")).values()];
  const buttons = sources.flatMap((source) => source.match(/<button\b[\s\S]*?<\/button>/g) ?? []);
  // A name begins with a capital, at the start of a line, a string or a tag's text. Only a file's tab has none.
  const namesOf = (button) =>
    button.match(/(?<=^ *|["`]|> )[A-Z][a-z]*\b(Anki|[a-zI ,:])*/gm)?.map((name) => name.trim()) ?? ["counter.ts"];
  const wasPressed = (name) =>
    [...pressed].some((each) => each === name || (each.startsWith(`${name} `) && /[\d.$]|bob|gemini/.test(each)));
  expect(buttons.length).toBeGreaterThan(40);
  // These need a shell or a project, and are pressed in by-hand.test.ts and demo.test.ts.
  const elsewhere = [["Terminal"], ["Take the reference"], ["Replace my project"], ["Open it again"]];
  expect(
    buttons.map(namesOf).filter((names) => !names.some(wasPressed) && !elsewhere.flat().includes(names[0])),
  ).toEqual([]);
});
