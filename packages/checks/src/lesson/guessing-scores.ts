import type { CourseFolder } from "@coursewright/course/folder";
import { readQuiz } from "./audit-lesson-text.ts";
import { scoreByLength } from "./quiz-is-fair.ts";

/** The share of a course's questions that a learner gets right by always picking by length. Places are drawn by chance. */
export async function guessingScores({ lessons }: CourseFolder): Promise<Record<string, number>> {
  const questions = (await Promise.all(lessons.map(readQuiz))).flat();
  const share = (score: (question: (typeof questions)[number]) => number): number =>
    questions.reduce((sum, question) => sum + score(question), 0) / questions.length;
  return {
    longest: share((question) => scoreByLength(question, Math.max)),
    shortest: share((question) => scoreByLength(question, Math.min)),
  };
}
