import { type Finding, STEPS } from "@coursewright/contracts";
import { blocking } from "../blocking.ts";
import { type LessonWork, runOf, stepsOf } from "./lesson-work.ts";

/** Each leaves room for what the page adds: fences, labels, and above the first step the lesson's summary. */
const WORDS = { median: 192, most: 320, beforeTheFirstTask: 160 };

export function countWords(...texts: (string | null | undefined)[]): number {
  return texts.join(" ").match(/\S+/g)?.length ?? 0;
}

/** The learner's time sets the number of steps. Code and output count as words. */
export function stepsAreShort({ assignment: { brief, planned }, lesson, run }: LessonWork): Finding[] {
  if (planned.kind === "exam") return [];
  const steps = stepsOf(lesson).map(({ id, idea, diagram, example, task, work }) => {
    const lead = countWords(
      idea,
      diagram,
      example?.code,
      example?.shows === "nothing" ? "" : runOf(run, example)?.output,
    );
    const rest = "program" in work ? [work.program.code] : "checklist" in work ? work.checklist : [];
    return { id, lead, words: lead + countWords(task, ...rest) };
  });
  const findings = steps
    .filter(({ words }) => words > WORDS.most)
    .map(({ id, words }) =>
      blocking("lesson", "step-is-long", id, `It shows ${words} words, with its code and output. Cut it to 180.`),
    );
  const whole = (check: string, detail: string): number => findings.push(blocking("lesson", check, "lesson", detail));
  if (steps.length < STEPS.least) whole("too-few-steps", `It has ${steps.length} steps, and needs ${brief.steps}.`);
  const long = steps.filter(({ words }) => words > WORDS.median);
  if (long.length > steps.length / 2) {
    whole(
      "steps-are-long",
      `With their code and output, these show too many words. Cut each to 180: ${long.map(({ id, words }) => `${id} has ${words}`).join(", ")}.`,
    );
  }
  const lead = steps[0]?.lead ?? 0;
  if (lead > WORDS.beforeTheFirstTask)
    whole("slow-start", `Step 1 shows ${lead} words before its task. Cut that to 140.`);
  return findings;
}
