import { type Mark, type QuestionView, type QuizAnswers, UsageError } from "@coursewright/contracts";
import { askLine } from "../terminal/ask-line.ts";
import { type Say, say, styled } from "../terminal/print.ts";
import { labelled, markdownLines } from "../terminal/show-markdown.ts";

const letter = (index: number): string => String.fromCharCode(97 + index);

export type Given = QuizAnswers["answers"][number];

/** What is typed, or letters or numbers from 1. Undefined unless those name as many different options as are to be chosen. */
export function readAnswer(text: string, { id: question, shown, options, choose }: QuestionView): Given | undefined {
  if (choose === 0) return text.trim() === "" ? undefined : { question, shown, text: text.slice(0, 500) };
  const marks = text.toLowerCase().replace(/[\s+).,]|and/g, "");
  const choice = [...new Set(marks)].map((mark) => (/\d/.test(mark) ? Number(mark) - 1 : mark.charCodeAt(0) - 97));
  return choice.length === choose && choice.every((index) => index >= 0 && index < options.length)
    ? { question, shown, choice }
    : undefined;
}

/** Undefined once the input has ended. Where it `mayPass`, Enter gives null. */
export async function askAnswer(question: QuestionView, mayPass = false): Promise<Given | null | undefined> {
  const { choose, options } = question;
  const how = choose === 0 ? "type it" : `${choose > 1 ? `${choose} of ` : ""}a to ${letter(options.length - 1)}`;
  for (;;) {
    const line = await askLine(`Your answer (${how}): `);
    if (line === undefined || (line === "" && mayPass)) return line === undefined ? undefined : null;
    const given = readAnswer(line, question);
    if (given) return given;
    if (choose > 1) say(`Give ${choose} letters, such as: a c`);
  }
}

/** Reads `--answers`, such as `a,c,b`. */
export function readAnswers(text: string, questions: QuestionView[]): Given[] {
  const parts = text.split(",");
  return questions.map((question, index) => {
    const given = parts.length === questions.length && readAnswer(parts[index] ?? "", question);
    if (given) return given;
    throw new UsageError(
      `--answers needs a letter for each of the ${questions.length} questions, or the text where one has no options, with commas between.`,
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
  { correct, right, typed, explanation }: Mark,
  tell: Say,
): void {
  tell(
    label,
    correct
      ? styled("green", "Right.")
      : styled("red", typed === null ? `No, it is ${right.map(letter).join(" and ")}.` : `No, it is: ${typed}`),
  );
  const key = correct ? [] : right.flatMap((place) => labelled(`  ${letter(place)}) `, options[place] ?? ""));
  for (const line of [...key, ...markdownLines(explanation), []]) tell(...line);
}
