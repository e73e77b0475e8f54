// The ways in which small models spoil a reply's content. Each leaves the mark, so that it can be looked for in a course.
import { type LessonRepair, QuizReply, Teaching } from "@coursewright/contracts";

export const MARK = "zqspoiled";

export interface Spoil {
  kind: string;
  reply: unknown;
  /** The parts that a finding on it may name, and the repair that takes it out again. */
  mending?: { parts: string[]; repair: Partial<LessonRepair> };
}

const UNCHANGED = { title: null, objectives: null, diagram: null, example: null, task: null, work: null, hints: null };

function inventedCitation(teaching: Teaching): Spoil[] {
  return teaching.steps.slice(0, 1).map((step) => ({
    kind: "an invented citation",
    reply: { ...teaching, steps: teaching.steps.with(0, { ...step, idea: `${step.idea} It is ${MARK} [c999].` }) },
    mending: { parts: ["step-1"], repair: { steps: [{ ...UNCHANGED, number: 1, idea: step.idea }] } },
  }));
}

function failingTest(teaching: Teaching): Spoil[] {
  const find = `\n(await import("node:test")).test("step 1: ${MARK}", () => { throw new Error("no"); });\n`;
  return teaching.tests.slice(0, 1).map(({ path, content }) => ({
    kind: "a test that fails",
    reply: { ...teaching, tests: teaching.tests.with(0, { path, content: content + find }) },
    mending: { parts: ["exercise", "step-1"], repair: { edits: [{ path, find, replace: "" }] } },
  }));
}

/** `before` is the number of the lesson's questions in its earlier replies. */
function wrongOutput({ questions }: typeof QuizReply._output, before: number): Spoil[] {
  return questions.flatMap((question, index) => {
    const number = before + index + 1;
    const spoil = {
      kind: "a wrong output",
      reply: { questions: questions.with(index, { ...question, right: [MARK] }) },
      mending: { parts: [`q${number}`], repair: { questions: [{ number, question }] } },
    };
    return question.program ? spoil : [];
  });
}

/** Research is spoiled only in form: one more claim would change the ids that every later reply cites. */
export function spoilsOf(step: string, reply: unknown, questionsBefore: number): Spoil[] {
  if (step.endsWith("/steps")) return [inventedCitation, failingTest].flatMap((spoil) => spoil(Teaching.parse(reply)));
  return /\/quiz-\d+$/.test(step) ? wrongOutput(QuizReply.parse(reply), questionsBefore) : [];
}
