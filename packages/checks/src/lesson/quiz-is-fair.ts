import { areOfOneSet, type Finding, optionsOf, type Question, questionId } from "@coursewright/contracts";
import { blocking } from "../blocking.ts";
import { blindGuesses, type Choice, totalGuesses } from "./blind-guesses.ts";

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

/** The same words with the same answer are the same question. Two programs, or two of a set, may differ by little. */
function repeats(question: Question, earlier: Question): boolean {
  const [ours, theirs] = [wordsOf(question), wordsOf(earlier)];
  const overlap = ours.intersection(theirs).size / ours.union(theirs).size;
  const [right, rightEarlier] = [question, earlier].map((each) => each.right.join().trim().toLowerCase());
  if (right === rightEarlier) return overlap >= 0.6;
  return areOfOneSet(optionsOf(question), optionsOf(earlier)) ? question.stem === earlier.stem : overlap >= 0.9;
}

function faultOf(question: Question): [check: string, detail: string] | undefined {
  const [options, { explanation }] = [optionsOf(question), question];
  // In code, `number` and `Number` are two things.
  const meaning = (option: string): string => (option.includes("`") ? option : option.toLowerCase());
  if (new Set(options.map((option) => meaning(option.trim()))).size < options.length)
    return ["same-options", "Two of its options are the same, or differ only in case."];
  if ([explanation, ...options].some((text) => NAMES_A_POSITION.test(text)))
    return ["names-a-position", "It refers to an option by its place, and options are shuffled."];
  return undefined;
}

export function questionsAreSound(quiz: (Question & { id: string })[]): Finding[] {
  return quiz.flatMap((question, index) => {
    const twin = quiz.slice(0, index).find((earlier) => repeats(question, earlier));
    const fault = faultOf(question) ?? (twin && ["same-question", `It asks again what ${twin.id} asks.`]);
    return fault ? blocking("lesson", fault[0], question.id, fault[1]) : [];
  });
}

/** For the audit of a quiz that was edited, or not written in sets. */
export function lengthGivesNothingAway(choices: Choice[]): Finding[] {
  const asked = choices.filter(({ right }) => right.length === 1);
  const totals = totalGuesses(asked.map(blindGuesses));
  const most = Math.max(MOST_BY_GUESSING.count, asked.length * MOST_BY_GUESSING.share);
  return [["longest", 1] as const, ["shortest", 4] as const].flatMap(([which, rank]) =>
    (totals[`${rank} in length`] ?? 0) > most
      ? blocking("lesson", `${which}-is-right`, "quiz", `The right option is the ${which} in most questions.`)
      : [],
  );
}

export function quizIsFair({ lesson: { quiz } }: { lesson: { quiz: Question[] } }): Finding[] {
  return questionsAreSound(quiz.map((question, index) => ({ ...question, id: questionId(index) })));
}
