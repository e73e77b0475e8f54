import type { Question } from "@coursewright/contracts";
import { drawOrder } from "@coursewright/learning/model";
import { blindGuesses, type Choice, totalGuesses } from "./blind-guesses.ts";

export const WRONG_SHOWN = 3;
const PASSES = 3;

function subsets(items: string[], size: number): string[][] {
  if (size === 0) return [[]];
  return items.flatMap((item, index) => subsets(items.slice(index + 1), size - 1).map((rest) => [item, ...rest]));
}

/**
 * Picks each question's wrong options from its spare ones, so that over the quiz every way of guessing scores as nearly
 * the same as can be. The right options come first. A typed question gets none.
 */
export function pickOptions(quiz: Question[]): Choice[] {
  const candidates = quiz.map(({ stem, program, right, wrong }) =>
    drawOrder(program ? [[]] : subsets(wrong, Math.min(WRONG_SHOWN, wrong.length)), stem).map((some) => {
      const choice = { stem, options: program ? [] : [...right, ...some], right: program ? [] : [...right.keys()] };
      return { choice, scores: blindGuesses(choice) };
    }),
  );
  const picked = candidates.flatMap((each) => each.slice(0, 1));
  const unevenness = (all: typeof picked): number =>
    Object.values(totalGuesses(all.map(({ scores }) => scores))).reduce((sum, total) => sum + total ** 2, 0);
  for (let pass = 0; pass < PASSES; pass++) {
    for (const [index, each] of candidates.entries()) {
      const costs = each.map((candidate) => unevenness(picked.with(index, candidate)));
      picked.splice(index, 1, ...each.slice(costs.indexOf(Math.min(...costs))).slice(0, 1));
    }
  }
  return picked.map(({ choice }) => choice);
}
