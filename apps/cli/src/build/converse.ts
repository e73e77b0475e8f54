import { type Answers, type CourseView, countOf, LIMITS, type Outline, oneLine } from "@coursewright/contracts";
import type { Gateway } from "../client/gateway.ts";
import { askLine } from "../terminal/ask-line.ts";
import { type Say, styled, warn } from "../terminal/print.ts";
import { describeForecast, describeShortfall } from "./describe-cost.ts";
import { type Way, waysOut } from "./ways-out.ts";

const ACCEPT: Omit<Way, "label"> = { decision: { accept: true } };

async function askWithinLimit(prompt: string): Promise<string | undefined> {
  for (;;) {
    const answer = await askLine(prompt);
    if (answer === undefined || answer.length <= LIMITS.answerChars) return answer;
    warn(`That is over the limit of ${LIMITS.answerChars} characters. Say it more briefly.`);
  }
}

export function showOutline(view: CourseView, outline: Outline, tell: Say): void {
  tell();
  tell(styled("bold", oneLine(outline.title)));
  tell(oneLine(outline.summary));
  if (view.reading) tell(`Written from ${countOf(view.reading.pages, "page")} of docs.`);
  for (const line of view.reading?.unread ?? []) tell(styled("dim", `  Not read: ${oneLine(line)}`));
  let number = 0;
  for (const unit of outline.units) {
    tell(styled("bold", `  ${oneLine(unit.title)}`));
    for (const { title, summary } of unit.lessons)
      tell(`    ${++number}. ${oneLine(title)}: `, styled("dim", oneLine(summary)));
  }
  if (outline.project) tell(oneLine(`Your project: ${outline.project}`));
  tell(oneLine(outline.checking));
  const packages = Object.entries(outline.packages).map((each) => each.join(" "));
  if (packages.length > 0)
    tell(oneLine(`The exercises install these packages, which a model chose: ${packages.join(", ")}.`));
  for (const problem of outline.problems) tell(styled("yellow", `Not put right: ${oneLine(problem)}`));
  if (view.forecast && view.engine !== "replay") tell(describeForecast(view.forecast, view.capUsd));
  if (view.forecast?.shortfall) tell(styled("yellow", describeShortfall(view.forecast.shortfall)));
  tell();
}

/** Gives a waiting course what it waits for. Returns false when nobody is there to accept the outline. */
export async function converse(
  gateway: Gateway,
  view: CourseView,
  { yes, tell }: { yes: boolean; tell: Say },
): Promise<boolean> {
  if (view.stage === "questions") {
    const answers: Answers = {};
    if (!yes) warn(`\n${countOf(view.questions.length, "question")} first. Enter skips one.`);
    for (const { id, text } of yes ? [] : view.questions) {
      warn(styled("bold", oneLine(text)));
      answers[id] = (await askWithinLimit("> ")) ?? "";
    }
    await gateway.steer(view.id, "answers", { answers });
    return true;
  }

  if (view.outline) showOutline(view, view.outline, tell);
  const shortfall = view.forecast?.shortfall;
  const way = yes ? ACCEPT : await askOfOutline(shortfall ? waysOut(shortfall) : []);
  if (!way) return false;
  if (way.capUsd) await gateway.steer(view.id, "resume", { capUsd: way.capUsd });
  await gateway.steer(view.id, "plan", way.decision);
  return true;
}

/** When money is short there are `ways` to choose from, and Enter picks none of them. */
async function askOfOutline(ways: Way[]): Promise<Omit<Way, "label"> | undefined> {
  for (const [index, { label }] of ways.entries()) warn(`  ${index + 1}. ${label}`);
  const prompt = ways.length > 0 ? "Type a number." : "Enter accepts this outline.";
  for (;;) {
    const answer = await askWithinLimit(`${prompt} Or say what to change, or n to leave it for now: `);
    if (answer === undefined || /^(no?|q(uit)?)$/i.test(answer)) return undefined;
    const agrees = /^(y(es)?|ok(ay)?|accept)?$/i.test(answer);
    const isNumber = ways.length > 0 && /^\d+\.?$/.test(answer);
    if (!agrees && !isNumber) return { decision: { change: answer } };
    const way = ways.length > 0 ? ways[Number(answer) - 1] : ACCEPT;
    if (way) return way;
  }
}
