// The ways in which small models spoil a reply's content. Each leaves the mark, so that it can be looked for in a course.
import { type LessonRepair, type Question, QuizReply, Teaching } from "@coursewright/contracts";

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

/** `quiz` is all the lesson's questions, as they are numbered. */
function wrongOutput({ sets, typed }: QuizReply, quiz: Question[]): Spoil[] {
  return typed.map(({ objective, prints, ...question }, index) => {
    const number = quiz.findIndex(({ program }) => program?.code === question.program.code) + 1;
    return {
      kind: "a wrong output",
      reply: { sets, typed: typed.with(index, { ...question, objective, prints: MARK }) },
      mending: {
        parts: [`q${number}`],
        repair: { questions: [{ number, question: { ...question, right: [prints] } }] },
      },
    };
  });
}

/** Research is spoiled only in form: one more claim would change the ids that every later reply cites. */
export function spoilsOf(step: string, reply: unknown, quiz: Question[]): Spoil[] {
  if (step.endsWith("/steps")) return [inventedCitation, failingTest].flatMap((spoil) => spoil(Teaching.parse(reply)));
  return /\/quiz-\d+$/.test(step) ? wrongOutput(QuizReply.parse(reply), quiz) : [];
}
