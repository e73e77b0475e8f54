import { tallyDocs, withIdea } from "@coursewright/testkit";
import { newPerson } from "@coursewright/testkit/gateway";
import { stackForFile, TOKEN } from "@coursewright/testkit/stack";
import { afterAll, expect, test } from "vitest";
import { chooseAnswers, editorText, launchChromium, press, see, visit, writeFile } from "./browser-driver.ts";

const browser = await launchChromium();
afterAll(() => browser.close());
const { url, provider, build, buildLessons, call, settled, upload } = await stackForFile({
  env: { LEARN_SANDBOX: "bubblewrap" },
  gateway: { demo: { request: "The demo's topic", load: () => Promise.reject(new Error("It is not built here.")) } },
});

const SOLVED = `export const add = (count: number, more: number) => (count + more > 110 ? 110 : count + more);
export const isFull = (count: number) => count > 109;
`;
const MARKUP = "<img src=x onerror=alert(1)><script>alert(2)</script>";
const HOSTILE = `${MARKUP} [here](javascript:alert(3)) ![picture](/pixel.png) \u001b[31mred\u001b]0;title\u0007`;

test("a course is asked for, steered and watched, and then taken", async () => {
  const repair = Promise.withResolvers();
  provider.script = {
    "^lesson/u1-l2/r0/a1/steps": (sound) => withIdea(sound, "So it is [c999]."),
    "^lesson/u1-l2/.*mend": (sound) => repair.promise.then(() => sound),
  };
  const { page, faults, received, inspect } = await visit(browser, `${url}/#token=${TOKEN}`);
  await page.getByLabel("Your topic").fill("I want to learn Tally so I can count things");
  const pages = Object.entries(tallyDocs()).map(([name, text]) => ({
    name,
    mimeType: "text/markdown",
    buffer: Buffer.from(text),
  }));
  await page.getByLabel("Or your own files").setInputFiles(pages);
  await page.getByText("Length, cap and model").click();
  await page.getByLabel("Lessons").fill("2");
  await inspect("home");
  await press(page, "Build my course");
  await page.getByLabel("Tell me about your team.").fill("We count sheep.");
  await page.reload();
  await press(page, "Start the research");
  await see(page, "Does this outline suit you?");
  expect(provider.requests.findLast(({ step }) => step.startsWith("plan/")).input).toContain("We count sheep.");
  await press(page, "Accept the outline");
  await see(page, "Lesson 2: sent back");
  await page.locator(".station.working", { hasText: /Drafts and repairs\s*L2$/ }).waitFor();
  repair.resolve();

  await press(page, "Start lesson 1");
  await press(page, "Take a hint");
  await see(page, "Two numbers compete");
  await writeFile(page, "counter.ts", `${SOLVED.replace("? 110", "? count + more")}console.log("my own note");`);
  await press(page, "Run tests");
  await see(page, "Not yet: 0 of 1 test pass.");
  await see(page, "It has no limit.");
  await page.reload();
  await page.locator(".printed", { hasText: "my own note" }).waitFor();
  expect(await received()).not.toMatch(/Math\.min|smaller of them|never passes its limit/);
  await inspect("exercise");
  await writeFile(page, "counter.ts", SOLVED);
  await page.keyboard.press("ControlOrMeta+Enter");
  await see(page, "Passed: steps 1 and 3.");
  for (const [typed, shown] of [
    ["3", "That is the smaller."],
    ["7", "Say whether the limit is reached"],
  ]) {
    await page.getByLabel("What it prints").fill(typed);
    await press(page, "Check my prediction");
    await see(page, shown);
  }
  await press(page, "Take the quiz");
  await chooseAnswers(page, true);
  await press(page, "Check my answers");
  await see(page, "Quiz passed");
  await press(page, "Coursewright");
  await see(page, "1 of 2 lessons done");
  await see(page, "0 solid, 1 shaky, 1 new");
  await inspect("today");
  await press(page, /Lesson 2, step 1/);
  await see(page, "stop at 120");
  expect(faults).toEqual([]);
});

test("a lesson is tested out of, reviewed, examined and added to, each price shown first", async () => {
  const { id } = await buildLessons();
  const { page, faults, inspect } = await visit(browser, `${url}/#token=${TOKEN}&course=${id}`);
  await press(page, "Start lesson 1");
  await press(page, /^Skip$/);
  await press(page, "Test out");
  await see(page, "One step, in a scratch copy");
  await writeFile(page, "counter.ts", SOLVED);
  await press(page, "Run tests");
  await press(page, "Take the quiz");
  await chooseAnswers(page, true);
  await press(page, "Check my answers");
  await press(page, "Back to the course");
  await see(page, "Tested out");

  await press(page, "Take a mock exam");
  await press(page, "Begin");
  await chooseAnswers(page, false);
  await page.reload();
  await inspect("exam");
  await press(page, "Hand it in");
  await see(page, "0 of 4 right");
  provider.reset();
  await press(page, "Practise");
  await see(page, /likely to cost \$0\.\d+, of the/);
  expect(provider.calls).toEqual([]);
  await press(page, "Write it");
  await see(page, "Practice: The amber counter");
  await writeFile(page, "counter.ts", SOLVED);
  await press(page, "Run tests");

  provider.script = { "^tutor/": () => ({ inSources: true, paragraphs: [{ text: "Name the limit.", passages: [] }] }) };
  await press(page, "Get feedback");
  await press(page, "Review my answer");
  await see(page, "Name the limit.");
  expect(faults).toEqual([]);
});

test("after the demo was offered, the form sends no cap and no count that its fields do not show", async () => {
  const { page } = await visit(browser, `${url}/#token=${TOKEN}`);
  await page.getByText("Length, cap and model").click();
  await page.getByLabel("Lessons").fill("9");
  await page.getByLabel("Cap in USD").fill("40");
  await page.keyboard.press("Tab");
  await press(page, "Try the demo");
  await see(page, "This is the demo.");
  await page.getByLabel("Your topic").fill("I want to learn knots");
  expect(await page.getByLabel("Cap in USD").inputValue()).toBe("");
  await page.route("**/v1/courses", (route) => route.abort());
  const [sent] = await Promise.all([page.waitForRequest("**/v1/courses"), press(page, "Build my course")]);
  expect(sent.postDataJSON()).toEqual({ request: "I want to learn knots", docs: [], confirmPlan: true });
});

test("the next person to sign in gets none of the last one's code, not even what was never saved", async () => {
  const { id } = await buildLessons();
  const [ada, bob] = [await newPerson({ url, token: TOKEN }, "ada"), await newPerson({ url, token: TOKEN }, "bob")];
  await call("POST", `/v1/courses/${id}/members`, { names: [ada.name, bob.name] });
  const { page } = await visit(browser, `${url}/#token=${ada.token}&course=${id}`);
  await press(page, "Start lesson 1");
  await page.route("**/files", (route) => (route.request().method() === "PUT" ? route.abort() : route.continue()));
  await writeFile(page, "counter.ts", "// Ada's answer");
  await call("DELETE", `/v1/tokens/${ada.name}`);
  await see(page, "That token was revoked.");
  await page.unroute("**/files");
  await page.getByLabel("Token").fill(bob.token);
  await page.keyboard.press("Enter");
  expect(await editorText(page)).toContain("TODO");
  expect(await page.evaluate("JSON.stringify(localStorage)")).not.toContain("Ada's answer");
});

test("markup, script, javascript: links and terminal escapes stay text", async () => {
  provider.script = {
    "^plan/(?!.*review)": (sound) => ({ ...sound, title: `Title ${MARKUP}`, summary: `Summary ${HOSTILE}` }),
    "/steps$": (sound) => withIdea(sound, `Reply ${HOSTILE}`),
    "/quiz-1$": ({ sets, typed }) => ({ sets, typed: typed.with(0, { ...typed[0], stem: `Stem ${HOSTILE}` }) }),
    "^tutor/": () => ({ paragraphs: [{ text: `Tutor ${HOSTILE}`, passages: [] }], inSources: false }),
  };
  const docs = {
    "amber.md": tallyDocs()["amber.md"].replace("whatever is added.", `whatever is added. Docs ${HOSTILE}`),
  };
  const { id } = await build({ request: `Topic ${HOSTILE}`, docs: [await upload(docs)], review: false });
  expect((await settled(id)).status).toBe("ready");
  const { page, faults } = await visit(browser, `${url}/#token=${TOKEN}`);
  async function staysText(place) {
    await see(page, `${place} ${MARKUP}`);
    expect(await page.locator("main :is(img, script, [onerror], a[href]:not([href^='#/']))").count(), place).toBe(0);
    expect(await page.locator("main").textContent(), place).not.toMatch(/[^\P{Cc}\n]/u);
  }

  await staysText("Title");
  await press(page, /^Title/);
  await staysText("Summary");
  await press(page, "Start lesson 1");
  await staysText("Reply");
  await press(page, "Source 1");
  await page.locator("mark", { hasText: "Counting with amber ends at 110" }).waitFor();
  expect(await page.locator("main :is(img, script, [onerror])").count()).toBe(0);
  await page.keyboard.press("Escape");
  await press(page, "Ask the tutor");
  await page.getByLabel("Your question").fill(`Where does amber end? ${MARKUP} 3 31 0`);
  await page.keyboard.press("Enter");
  await staysText("Tutor");

  await page.keyboard.press("Escape");
  await press(page, "Quiz");
  await staysText("Stem");
  expect(faults).toEqual([]);
});
