import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { tallyAnswer } from "@coursewright/testkit/shipped";
import axe from "axe-core";
import { type Browser, chromium, type Page } from "playwright-core";
import { expect, onTestFinished } from "vitest";

const DESKTOP = { width: 1360, height: 860 };
const PHONE = { width: 375, height: 760 };

function findChromium(): string | undefined {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find((path) => existsSync(path));
}

export function launchChromium(): Promise<Browser> {
  return chromium.launch({ executablePath: findChromium() ?? "chromium" });
}

export interface Visit {
  page: Page;
  /** Uncaught errors, script dialogs, breaches of the page's policy, and requests to any other origin. */
  faults: string[];
  /** Every JSON body that the server has sent so far. */
  received(): Promise<string>;
  /** Runs axe in light and dark, and checks that a phone need not scroll sideways. `SCREENSHOTS` names a folder. */
  inspect(name: string): Promise<void>;
}

export async function visit(browser: Browser, url: string): Promise<Visit> {
  const context = await browser.newContext({ viewport: DESKTOP, reducedMotion: "reduce" });
  const page = await context.newPage();
  onTestFinished(async ({ task }) => {
    if (task.result?.state === "fail") await photograph(`failed-${task.name.slice(0, 20).replace(/\W/g, "-")}`);
    await context.close();
  });
  // Long enough for a machine under load. Only a failing test waits for it.
  page.setDefaultTimeout(Number(process.env.LEARN_TEST_PATIENCE_MS ?? 180_000));
  const faults: string[] = [];
  const bodies: Promise<string>[] = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (dialog) => void dialog.dismiss().then(() => faults.push(`dialog: ${dialog.message()}`)));
  page.on("console", (line) => {
    // Chromium tries to style text that is typed over a selection. The policy refuses, and the editor has no need of it.
    const isTypingStyle = /^Applying inline style.*style attributes/.test(line.text());
    if (/Content.Security.Policy/i.test(line.text()) && !isTypingStyle) faults.push(line.text());
  });
  context.on(
    "request",
    (request) => new URL(request.url()).origin === new URL(url).origin || faults.push(request.url()),
  );
  page.on("response", (response) => {
    if (response.headers()["content-type"]?.includes("json")) bodies.push(response.text().catch(() => ""));
  });
  await page.goto(url);

  async function photograph(name: string): Promise<void> {
    const folder = process.env.SCREENSHOTS;
    if (folder) await page.screenshot({ path: join(folder, `${name}.png`), fullPage: name.endsWith("phone") });
  }

  async function inspect(name: string): Promise<void> {
    if (await page.evaluate("typeof axe === 'undefined'")) await page.evaluate(axe.source);
    for (const colorScheme of ["dark", "light"] as const) {
      await page.emulateMedia({ colorScheme });
      const { violations } = await page.evaluate<axe.AxeResults>("axe.run({ resultTypes: ['violations'] })");
      const serious = violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`));
      expect.soft(serious, `${name}, ${colorScheme}`).toEqual([]);
      await photograph(`${name}-${colorScheme}`);
    }
    await page.setViewportSize(PHONE);
    await photograph(`${name}-phone`);
    const width = await page.evaluate<number>("document.documentElement.scrollWidth");
    expect.soft(width, `${name}, on a phone`).toBeLessThanOrEqual(PHONE.width);
    await page.setViewportSize(DESKTOP);
  }

  return { page, faults, received: async () => (await Promise.all(bodies)).join("\n"), inspect };
}

export function press(page: Page, name: string | RegExp): Promise<void> {
  return page.getByRole("button", { name }).or(page.getByRole("link", { name })).first().click();
}

export function see(page: Page, text: string | RegExp): Promise<void> {
  return page.getByText(text).filter({ visible: true }).first().waitFor();
}

export async function writeFile(page: Page, path: string, content: string): Promise<void> {
  await page.getByRole("button", { name: path, exact: true }).click();
  await page.getByRole("textbox", { name: path, exact: true }).click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(content);
}

/** The text in the editor. */
export function editorText(page: Page): Promise<string> {
  return page.locator(".cm-content").innerText();
}

/** Chooses, in each question of the scripted course, the right option or a wrong one. */
export async function chooseAnswers(page: Page, right: boolean, limit = 110): Promise<void> {
  await page.locator(".question input:enabled").first().waitFor();
  for (const question of await page.locator(".question").all()) {
    const [stem, options] = [await question.locator(".prose").innerText(), question.locator(".option")];
    const { text, choice } = tallyAnswer(
      { id: "", stem, options: await options.allInnerTexts(), choose: 1, shown: "" },
      right,
      limit,
    );
    await (text ? question.getByLabel("Your answer").fill(text) : options.nth(choice?.[0] ?? 0).click());
  }
}
