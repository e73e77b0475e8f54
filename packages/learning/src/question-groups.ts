import type { QuestionVersion } from "./lesson.ts";
import { answerTo, type Entry } from "./log.ts";
import type { Trackable } from "./progress.ts";

/** Questions that can stand in for each other: those on one objective, in a lesson that has spare ones. */
export function groupsOf({ versions: { questions } }: Trackable): QuestionVersion[][] {
  const hasSpares = questions.some(({ spare }) => spare);
  return [...Map.groupBy(questions, ({ id, objective }) => (hasSpares ? objective : id)).values()];
}

/** A group in the order in which it is to be asked: those that were answered longest ago come first. */
export function inTurn(group: QuestionVersion[], lines: Entry[]): QuestionVersion[] {
  const lastAnswered = (question: QuestionVersion): number => lines.findLastIndex((line) => answerTo(question, line));
  return group.toSorted((a, b) => lastAnswered(a) - lastAnswered(b));
}

/** Whether all that a line answered in this group was right. Undefined if it answered nothing there. */
export function verdictOn(group: QuestionVersion[], line: Entry): boolean | undefined {
  const answers = group.flatMap((question) => answerTo(question, line) ?? []);
  return answers.length > 0 ? answers.every(({ correct }) => correct) : undefined;
}
