/** A question as a learner who knows nothing of its subject sees it. */
export interface Choice {
  stem: string;
  options: string[];
  right: number[];
}

function piecesOf(text: string): Set<string> {
  const lower = text.toLowerCase();
  return new Set(Array.from({ length: Math.max(1, lower.length - 2) }, (_, start) => lower.slice(start, start + 3)));
}

function likeness(a: string, b: string): number {
  const [ours, theirs] = [piecesOf(a), piecesOf(b)];
  return ours.intersection(theirs).size / ours.union(theirs).size;
}

/** What an option can be ranked by without being understood. */
const MEASURES: Record<string, (option: string, question: Choice) => number> = {
  length: (option) => option.length,
  words: (option) => option.split(/\s+/).length,
  "likeness to the others": (option, { options }) => options.reduce((sum, other) => sum + likeness(option, other), 0),
  "likeness to the stem": (option, { stem }) => likeness(option, stem),
};

/** By each way of guessing, such as the second in length, the chance that it picks a right option. Ties are drawn. */
export function blindGuesses(question: Choice): Record<string, number> {
  const scores: Record<string, number> = {};
  for (const [name, measure] of Object.entries(MEASURES)) {
    const values = question.options.map((option) => measure(option, question));
    for (const [rank, value] of values.toSorted((a, b) => b - a).entries()) {
      const tied = [...values.keys()].filter((place) => values[place] === value);
      scores[`${rank + 1} in ${name}`] = tied.filter((place) => question.right.includes(place)).length / tied.length;
    }
  }
  return scores;
}

/** The sum of each way's scores. */
export function totalGuesses(scores: Record<string, number>[]): Record<string, number> {
  const totals: Record<string, number> = {};
  for (const [way, score] of scores.flatMap(Object.entries)) totals[way] = (totals[way] ?? 0) + score;
  return totals;
}
