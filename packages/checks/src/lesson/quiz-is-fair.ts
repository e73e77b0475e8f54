import { type Finding, type Question, questionId } from "@coursewright/contracts";
import { blocking } from "../blocking.ts";

const NAMES_A_POSITION =
  /\b(?:[Oo]ption|[Aa]nswer|[Cc]hoice) \(?[A-D1-4]\b(?![.\d]\d)|\b(?:first|second|third|fourth|last) (?:answer|choice)\b|\b(?:[Aa]ll|[Nn]one) of the above\b/;

const MOST_BY_GUESSING = 0.35;

/** What a learner expects to score by picking the longest or the shortest option, and any one of those that tie. */
export function scoreByLength(
  { options, answer }: Pick<Question, "options" | "answer">,
  pick: (...lengths: number[]) => number,
): number {
  const length = pick(...options.map((option) => option.length));
  return options[answer]?.length === length ? 1 / options.filter((option) => option.length === length).length : 0;
}

function wordsOf({ stem, program, options, answer }: Question): Set<string> {
  return new Set(
    [stem, program, options[answer]]
      .join(" ")
      .toLowerCase()
      .match(/[\p{L}\p{N}_]+/gu),
  );
}

/** The same words with the same answer are the same question. Two programs may differ by little, and print different things. */
function repeats(question: Question, earlier: Question): boolean {
  const [ours, theirs] = [wordsOf(question), wordsOf(earlier)];
  const overlap = ours.intersection(theirs).size / ours.union(theirs).size;
  const [right, rightEarlier] = [question, earlier].map(({ options, answer }) => options[answer]?.trim().toLowerCase());
  return overlap >= (right === rightEarlier ? 0.4 : 0.9);
}

function faultOf(question: Question): [check: string, detail: string] | undefined {
  const { options, answer, explanation } = question;
  if (answer < 0 || answer >= options.length)
    return ["answer-out-of-range", `Its answer is ${answer}, and its options run from 0 to ${options.length - 1}.`];
  // In code, `number` and `Number` are two things.
  const meaning = (option: string): string =>
    question.program || option.includes("`") ? option : option.toLowerCase();
  if (new Set(options.map((option) => meaning(option.trim()))).size < options.length)
    return ["same-options", "Two of its options are the same, or differ only in case."];
  if ([explanation, ...options].some((text) => NAMES_A_POSITION.test(text)))
    return ["names-a-position", "It refers to an option by its place, and options are shuffled."];
  const right = options[answer]?.length ?? 0;
  const longestWrong = Math.max(...options.toSpliced(answer, 1).map((option) => option.length));
  if (right > longestWrong * 1.25 + 10)
    return [
      "right-answer-stands-out",
      `Its right option has ${right} characters and no other has over ${longestWrong}, so it can be guessed.`,
    ];
  return undefined;
}

/**
 * Learners who guess pick the longest option or the shortest, so neither may do much better than chance. The
 * audit of a stored course forgives ties, since stored courses were not all built to count them.
 */
export function quizIsFair(
  { lesson: { quiz } }: { lesson: { quiz: Question[] } },
  { forgiveTies = false } = {},
): Finding[] {
  const findings = quiz.flatMap((question, index) => {
    const twin = quiz.slice(0, index).findIndex((earlier) => repeats(question, earlier));
    const fault =
      faultOf(question) ?? (twin < 0 ? undefined : ["same-question", `It asks again what question ${twin + 1} asks.`]);
    return fault ? [blocking("lesson", fault[0], questionId(index), fault[1])] : [];
  });
  const most = Math.max(forgiveTies ? Math.ceil(quiz.length / 4) : 1, quiz.length * MOST_BY_GUESSING);
  for (const [which, pick] of [["longest", Math.max] as const, ["shortest", Math.min] as const]) {
    const scores = quiz
      .map((question) => scoreByLength(question, pick))
      .map((score) => (forgiveTies ? Math.floor(score) : score));
    if (scores.reduce((sum, score) => sum + score, 0) <= most) continue;
    const places = scores.flatMap((score, index) => (score > 0 ? index + 1 : []));
    const detail = `The ${which} option is right, or ties with the right one, in questions ${places.join(", ")}. In all but one of them, make a wrong option the ${which}.`;
    findings.push(blocking("lesson", `${which}-is-right`, "quiz", detail));
  }
  return findings;
}
