import { optionsOf, type Question, type QuizReply } from "@coursewright/contracts";
import { drawOrder } from "@coursewright/learning/model";
import { blindGuesses, totalGuesses } from "./blind-guesses.ts";

const PASSES = 3;

/** In an order that the writer has no say in. */
function questionsOf({ objective, questions }: QuizReply["sets"][number]): Question[] {
  const all = questions.map((question) => ({
    ...{ objective, stem: question.stem, program: null, right: question.right },
    wrong: questions.flatMap((other) => (other === question ? [] : other.right)),
    explanation: question.explanation,
  }));
  return drawOrder(all, objective);
}

/**
 * Each set loses one question, so that its last answer cannot be found by elimination. It is the one whose loss makes
 * every blind way of guessing score most nearly the same over the quiz: mostly one whose stem echoes its answer.
 */
function thinned(sets: Question[][]): Question[][] {
  const candidates = sets.map((set) => {
    const scores = set.map((each) =>
      blindGuesses({ stem: each.stem, options: optionsOf(each), right: [...each.right.keys()] }),
    );
    return set.map((_, out) => ({ kept: set.toSpliced(out, 1), scores: scores.toSpliced(out, 1) }));
  });
  const picked = candidates.flatMap((each) => each.slice(-1));
  const unevenness = (all: typeof picked): number =>
    Object.values(totalGuesses(all.flatMap(({ scores }) => scores))).reduce((sum, total) => sum + total ** 2, 0);
  for (let pass = 0; pass < PASSES; pass++) {
    for (const [index, each] of candidates.entries()) {
      const costs = each.map((candidate) => unevenness(picked.with(index, candidate)));
      picked.splice(index, 1, ...each.slice(costs.indexOf(Math.min(...costs))).slice(0, 1));
    }
  }
  return picked.map(({ kept }) => kept);
}

/** The first of each list, then the second of each, and so on. */
function inRounds(lists: Question[][]): Question[] {
  const rounds = Math.max(0, ...lists.map(({ length }) => length));
  return Array.from({ length: rounds }, (_, round) => lists.flatMap((list) => list[round] ?? [])).flat();
}

/**
 * A lesson's questions, each reply's in the order in which they are to be asked. Every option is the key of one question
 * of its set, and code draws which is asked, so the options alone say nothing of the key.
 */
export function drawQuiz(replies: QuizReply[]): Question[] {
  const sets = thinned(replies.flatMap((reply) => reply.sets.map(questionsOf)));
  return replies.flatMap((reply, index) => {
    const typed = reply.typed.map(({ objective, stem, program, prints, explanation }) => ({
      ...{ objective, stem, program },
      ...{ right: [prints], wrong: [], explanation },
    }));
    // Where an objective is asked on once, every second one gets a typed question.
    return inRounds(sets.splice(0, reply.sets.length).toSpliced(index % 2 === 0 ? 1 : 0, 0, typed));
  });
}
