import { expect, test } from "vitest";
import { blindGuesses, totalGuesses } from "./blind-guesses.ts";
import { drawQuiz } from "./draw-quiz.ts";

const ANSWERS = ["ox", "newt", "badger", "squirrel"];
const setOf = (name, stemOf = (index) => `${name} ${index}?`) => ({
  objective: "o1",
  questions: ANSWERS.map((answer, index) => ({ stem: stemOf(index), right: [answer], explanation: name })),
});
const typed = (stem) => ({
  ...{ objective: "o1", stem, prints: "7", explanation: "typed" },
  program: { before: "", code: "x", after: "" },
});
const many = (make) => drawQuiz(Array.from({ length: 12 }, (_, index) => ({ sets: [make(`${index}`)], typed: [] })));

test("a question's wrong options are the rest of its set's answers, and one of those is never asked for", () => {
  const quiz = drawQuiz([{ sets: [setOf("A")], typed: [] }]);
  expect(quiz.map(({ right, wrong }) => [...right, ...wrong].sort())).toEqual(Array(3).fill(ANSWERS.toSorted()));
  expect(quiz.map(({ right }) => right[0])).toEqual(quiz.map(({ stem }) => ANSWERS[stem.at(-2)]));
  expect(new Set(quiz.map(({ stem }) => stem)).size).toBe(3);
});

test("the writer does not choose which is asked first, and the key has each rank of length alike", () => {
  const quiz = many(setOf);
  expect(new Set(quiz.filter((_, index) => index % 3 === 0).map(({ right }) => right[0])).size).toBe(4);
  const totals = totalGuesses(
    quiz.map(({ stem, right, wrong }) => blindGuesses({ stem, options: [...right, ...wrong], right: [0] })),
  );
  expect([1, 2, 3, 4].map((rank) => totals[`${rank} in length`])).toEqual([9, 9, 9, 9]);
});

test("the question that is left out is the one whose stem echoes its answer", () => {
  const quiz = drawQuiz([{ sets: [setOf("A", (index) => (index === 2 ? "Badger?" : `${index}?`))], typed: [] }]);
  expect(quiz.map(({ stem }) => stem).sort()).toEqual(["0?", "1?", "3?"]);
});

test("sets and typed questions take turns, and every second objective begins with a typed one", () => {
  const quiz = drawQuiz([
    { sets: [setOf("A"), setOf("B")], typed: [typed("1"), typed("2")] },
    { sets: [setOf("C")], typed: [typed("3")] },
  ]);
  expect(quiz.map(({ explanation }) => explanation).join(" ")).toBe("A typed B A typed B A B typed C C C");
});

test("an option that ties counts by the chance of picking it", () => {
  expect(blindGuesses({ stem: "", options: ["aaa", "bbb", "cc", "d"], right: [0] })["1 in length"]).toBe(0.5);
});
