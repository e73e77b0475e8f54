import { expect, test } from "vitest";
import { blindGuesses, totalGuesses } from "./blind-guesses.ts";
import { pickOptions } from "./pick-options.ts";

const ofLength = (length, letter) => letter.repeat(length);
const quiz = Array.from({ length: 12 }, (_, index) => ({
  ...{ stem: `Question ${index}?`, program: null, right: [ofLength(10, "r")] },
  wrong: [12, 8, 7, 6, 13, 14].map((length, place) => ofLength(length, "abcdef"[place])),
}));

test("where the first three wrong options would make the key second longest, the pick gives it each rank alike", () => {
  const totals = totalGuesses(pickOptions(quiz).map(blindGuesses));
  expect([1, 2, 3, 4].map((rank) => totals[`${rank} in length`])).toEqual([3, 3, 3, 3]);
});

test("an option that ties counts by the chance of picking it", () => {
  expect(blindGuesses({ stem: "", options: ["aaa", "bbb", "cc", "d"], right: [0] })["1 in length"]).toBe(0.5);
});
