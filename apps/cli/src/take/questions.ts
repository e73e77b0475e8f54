import { type Mark, type QuestionView, UsageError } from "@coursewright/contracts";
import { askLine } from "../terminal/ask-line.ts";
import { type Say, styled } from "../terminal/print.ts";
import { labelled, markdownLines } from "../terminal/show-markdown.ts";

const letter = (index: number): string => String.fromCharCode(97 + index);

/** Letters or numbers from 1, as indexes. Undefined unless they name as many different options as are to be chosen. */
function readChoice(text: string, { options, choose }: QuestionView): number[] | undefined {
  const marks = text.toLowerCase().replace(/[\s+).]/g, "");
  const picked = [...new Set(marks)].map((mark) => (/\d/.test(mark) ? Number(mark) - 1 : mark.charCodeAt(0) - 97));
  return picked.length === choose && picked.every((index) => index >= 0 && index < options.length) ? picked : undefined;
}

/** Undefined once the input has ended. */
export async function askChoice(question: QuestionView): Promise<number[] | undefined> {
  const { choose, options } = question;
  for (;;) {
    const line = await askLine(
      `Your answer (${choose > 1 ? `${choose} of ` : ""}a to ${letter(options.length - 1)}): `,
    );
    if (line === undefined) return undefined;
    const choice = readChoice(line, question);
    if (choice) return choice;
  }
}

/** Reads `--answers`, such as `a,c,b`. */
export function readAnswers(text: string, questions: QuestionView[]): number[][] {
  const parts = text.split(",");
  return questions.map((question, index) => {
    const choice = parts.length === questions.length && readChoice(parts[index] ?? "", question);
    if (choice) return choice;
    throw new UsageError(
      `--answers needs a letter for each of the ${questions.length} questions, with commas between.`,
    );
  });
}

export function showQuestion(heading: string, { stem, options }: QuestionView, tell: Say): void {
  tell(styled("bold", heading));
  const choices = options.flatMap((option, place) => labelled(`  ${letter(place)}) `, option));
  for (const line of [...markdownLines(stem), ...choices]) tell(...line);
}

export function showMark(
  label: string,
  { options }: QuestionView,
  { correct, right, explanation }: Mark,
  tell: Say,
): void {
  tell(label, correct ? styled("green", "Right.") : styled("red", `No, it is ${right.map(letter).join(" and ")}.`));
  const key = correct ? [] : right.flatMap((place) => labelled(`  ${letter(place)}) `, options[place] ?? ""));
  for (const line of [...key, ...markdownLines(explanation), []]) tell(...line);
}
