import { type CourseFolder, readQuestions } from "@coursewright/course/folder";
import { blindGuesses, totalGuesses } from "./blind-guesses.ts";

/** The share of these courses' questions with one right option that each blind way of guessing gets right. */
export async function guessingScores(
  courses: CourseFolder[],
): Promise<{ questions: number; scores: Record<string, number> }> {
  const lessons = courses.flatMap((course) => course.lessons).filter(({ state }) => state === "ready");
  const asked = (await Promise.all(lessons.map(readQuestions))).flat().filter(({ right }) => right.length === 1);
  const totals = totalGuesses(
    asked.map((question) => ({ ...blindGuesses(question), [`${Number(question.right) + 1} in place`]: 1 })),
  );
  return {
    questions: asked.length,
    scores: Object.fromEntries(Object.entries(totals).map(([way, total]) => [way, total / asked.length])),
  };
}
