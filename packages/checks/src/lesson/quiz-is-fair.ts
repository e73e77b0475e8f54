import { type Finding, type Question, questionId } from "@coursewright/contracts";
import { blocking } from "../blocking.ts";
import { blindGuesses, type Choice, totalGuesses } from "./blind-guesses.ts";
import { pickOptions, WRONG_SHOWN } from "./pick-options.ts";

const NAMES_A_POSITION =
  /\b(?:[Oo]ption|[Aa]nswer|[Cc]hoice) \(?[A-D1-4]\b(?![.\d]\d)|\b(?:first|second|third|fourth|last) (?:answer|choice)\b|\b(?:[Aa]ll|[Nn]one) of the above\b/;

/** A way of guessing may get this many right, or this share. In a quiz this short, less is chance. */
const MOST_BY_GUESSING = { count: 3, share: 0.6 };

function wordsOf({ stem, program, right }: Question): Set<string> {
  return new Set(
    [stem, program?.code, ...right]
      .join(" ")
      .toLowerCase()
      .match(/[\p{L}\p{N}_]+/gu),
  );
}

/** The same words with the same answer are the same question. Two programs may differ by little, and print different things. */
function repeats(question: Question, earlier: Question): boolean {
  const [ours, theirs] = [wordsOf(question), wordsOf(earlier)];
  const overlap = ours.intersection(theirs).size / ours.union(theirs).size;
  const [right, rightEarlier] = [question, earlier].map((each) => each.right.join().trim().toLowerCase());
  return overlap >= (right === rightEarlier ? 0.6 : 0.9);
}

function faultOf({ program, right, wrong, explanation }: Question): [check: string, detail: string] | undefined {
  if (program) return undefined;
  const options = [...right, ...wrong];
  if (wrong.length < WRONG_SHOWN) return ["too-few-options", `It has ${wrong.length} wrong options, and needs five.`];
  // In code, `number` and `Number` are two things.
  const meaning = (option: string): string => (option.includes("`") ? option : option.toLowerCase());
  if (new Set(options.map((option) => meaning(option.trim()))).size < options.length)
    return ["same-options", "Two of its options are the same, or differ only in case."];
  if ([explanation, ...options].some((text) => NAMES_A_POSITION.test(text)))
    return ["names-a-position", "It refers to an option by its place, and options are shuffled."];
  const [length = 0, longestWrong = 0] = [right, wrong].map((some) => Math.max(...some.map((option) => option.length)));
  if (length > longestWrong * 1.25 + 10)
    return [
      "right-answer-stands-out",
      `Its right option has ${length} characters and no other has over ${longestWrong}, so it can be guessed.`,
    ];
  return undefined;
}

export function questionsAreSound(quiz: (Question & { id: string })[]): Finding[] {
  return quiz.flatMap((question, index) => {
    const twin = quiz.slice(0, index).find((earlier) => repeats(question, earlier));
    const fault = faultOf(question) ?? (twin && ["same-question", `It asks again what ${twin.id} asks.`]);
    return fault ? blocking("lesson", fault[0], question.id, fault[1]) : [];
  });
}

/** Even with the best of the spare options picked, the key has the longest or the shortest place too often. */
export function lengthGivesNothingAway(choices: Choice[]): Finding[] {
  const asked = choices.filter(({ right }) => right.length === 1);
  const totals = totalGuesses(asked.map(blindGuesses));
  const most = Math.max(MOST_BY_GUESSING.count, asked.length * MOST_BY_GUESSING.share);
  return [["longest", "longer", 1] as const, ["shortest", "shorter", 4] as const].flatMap(([which, other, rank]) =>
    (totals[`${rank} in length`] ?? 0) > most
      ? blocking(
          "lesson",
          `${which}-is-right`,
          "quiz",
          `The right option is the ${which} in most questions. Give each some wrong options that are ${other}.`,
        )
      : [],
  );
}

export function quizIsFair({ lesson: { quiz } }: { lesson: { quiz: Question[] } }): Finding[] {
  return [
    ...questionsAreSound(quiz.map((question, index) => ({ ...question, id: questionId(index) }))),
    ...lengthGivesNothingAway(pickOptions(quiz)),
  ];
}
