import type { Lesson, LessonRepair, Question, QuizReply, Step } from "@coursewright/contracts";

const WHY = [
  "A counter that grows for ever hides a fault, because nobody looks at it until something far away breaks. With a limit, the fault shows where it begins.",
  "Choosing between two numbers is so common that most languages have a name for it, and people mix up which one keeps the larger.",
  "A caller wants to know that there is no room before it tries to add, and people often forget that the limit itself counts as full.",
];

interface Subject {
  objectives: { id: string }[];
  claims: { id: string; text: string }[];
}

export const LARGER = { before: "", code: "console.log(Math.max(3, 7));", after: "" };

/** Four questions. The second is typed, and each other's right option is a number. */
export function tallyQuestions(objective: string, limit: number): Question[] {
  const choice = (stem: string, right: number): Question => ({
    ...{ objective, stem, program: null, explanation: "It never passes its limit." },
    right: [`It is ${right}`],
    wrong: [`It is ${right + 1}`, `It is ${right - 1}`, "None"],
  });
  return [
    choice(`What does the counter hold after adding ${limit + 1} to 0?`, limit),
    {
      ...{ objective, stem: "Predict the output.", wrong: [], explanation: "The larger one is kept." },
      program: { ...LARGER, code: `console.log(Math.max(3, ${limit + 7}));` },
      right: [`${limit + 7}`],
    },
    choice(`How much room is left at ${limit - 4}, twice over plus ${limit}?`, limit + 8),
    choice(`Which count comes three before a full ${limit}?`, limit - 3),
  ];
}

/** What a writer gives for one objective. No two of its sets have an answer in common. */
export function tallyQuiz(objective: string, limit: number, sets: number, typed: number): QuizReply {
  const explanation = "It never passes its limit.";
  const setOn = (own: number): QuizReply["sets"][number] => ({
    objective,
    questions: [
      ...tallyQuestions(objective, own).flatMap(({ stem, program, right }) => (program ? [] : { stem, right })),
      { stem: `What is double a count of ${own}?`, right: [`It is ${own * 2}`] },
    ].map((question) => ({ ...question, explanation })),
  });
  return {
    sets: Array.from({ length: sets }, (_, index) => setOn(limit + index * 300)),
    typed: ["Predict the output.", "Which number gets logged?"].slice(0, typed).map((stem, index) => ({
      ...{ objective, stem, explanation: "The larger one is kept.", prints: `${limit + 7 + index}` },
      program: { ...LARGER, code: `console.log(Math.max(3, ${limit + 7 + index}));` },
    })),
  };
}

/** The right answer to a scripted question on this limit, by its stem as it is shown. */
export function tallyKey(shown: string, limit: number): string | undefined {
  const { sets, typed } = tallyQuiz("", limit, 12, 2);
  return [
    ...sets.flatMap(({ questions }) => questions),
    ...typed.map(({ stem, prints }) => ({ stem, right: [prints] })),
  ]
    .find(({ stem }) => shown.startsWith(stem))
    ?.right.join();
}

export const limitIn = (claims: Subject["claims"]): number => Number(/\d+/.exec(claims.at(-1)?.text ?? "")?.[0] ?? 100);

/** A sound lesson on the limit that the last of the claims gives: a gap, a prediction and another gap. */
export function tallyLesson({ objectives, claims }: Subject): Lesson {
  const limit = limitIn(claims);
  const step = (index: number, title: string, task: string, work: Step["work"], hints: string[]): Step => ({
    ...{ title, task, work, hints, minutes: 3, diagram: null, example: null },
    objectives: objectives.map(({ id }) => id),
    idea: `${WHY[index]} ${claims.map(({ id, text }) => `${text} [${id}]`).join(" ")}`,
  });
  const gap = (stub: string, code: string, mistake: string): Step["work"] => ({
    kind: "write",
    stub,
    wrong: [{ code, mistake }],
    rule: null,
  });
  return {
    steps: [
      {
        ...step(
          0,
          "Add, without passing the limit",
          `Make \`add\` stop at ${limit}.`,
          gap("return count;", "return count + more;", "It has no limit."),
          ["Two numbers compete for the result.", "The smaller of them wins."],
        ),
        example: {
          before: `const seats: number = ${limit};`,
          code: 'console.log("Room for", seats);',
          after: "",
          shows: "output",
        },
      },
      step(
        1,
        "Keep the larger",
        "What does this print?",
        { kind: "predict", program: LARGER, answer: "7", wrong: [{ code: "3", mistake: "That is the smaller." }] },
        ["Read the name."],
      ),
      step(
        2,
        "Say whether the limit is reached",
        "Make `isFull` say whether a count has reached the limit.",
        gap("return false;", `return count > ${limit};`, "It is off by one."),
        ["Think of the limit itself."],
      ),
    ],
    files: [
      {
        path: "counter.ts",
        content: `export function add(count: number, more: number): number {
  // <gap step-1>
  return Math.min(count + more, ${limit});
  // </gap>
}

export function isFull(count: number): boolean {
  // <gap step-3>
  return count >= ${limit};
  // </gap>
}
`,
      },
    ],
    tests: [
      {
        path: "counter.test.ts",
        content: `import assert from "node:assert/strict";
import { test } from "node:test";
import { add, isFull } from "./counter.ts";

test("step 1: adding stops at the limit", () => {
  assert.equal(add(1, 2), 3);
  assert.equal(add(${limit}, 5), ${limit});
});

test("step 3: a count at the limit is full", () => {
  assert.equal(isFull(${limit}), true);
  assert.equal(isFull(3), false);
});
`,
      },
    ],
    quiz: objectives.flatMap(({ id }, index) => tallyQuestions(id, limit + index * 1000)),
    ...{ start: null, uses: [], docsBehind: [] },
  };
}

export const NO_REPAIR: LessonRepair = { steps: [], edits: [], questions: [], uses: null, docsBehind: null };

/** The repair that makes this lesson of any other with the same files and no more steps. It leaves the quiz alone. */
export function repairInto({ steps, files, tests, uses }: Lesson): LessonRepair {
  return {
    steps: steps.map(({ minutes: _, ...step }, index) => ({ ...step, number: index + 1 })),
    edits: [...files, ...tests].map(({ path, content }) => ({ path, find: null, replace: content })),
    questions: [],
    uses,
    docsBehind: null,
  };
}

/** A scripted lesson or repair, with its first step changed. */
export function withFirstStep<Reply extends Lesson | LessonRepair>(reply: Reply, changes: Partial<Step>): Reply {
  return { ...reply, steps: reply.steps.map((step, index) => (index === 0 ? { ...step, ...changes } : step)) };
}

export function withIdea<Reply extends Lesson | LessonRepair>(reply: Reply, more: string): Reply {
  return withFirstStep(reply, { idea: `${reply.steps[0]?.idea} ${more}` });
}
