import type { SourceFile } from "@coursewright/contracts";
import { isDoneByHand, type Lesson } from "@coursewright/learning/model";
import { type CourseFiles, jsonText, PATHS, type Quiz, type QuizKey } from "../folder/format.ts";
import { lessonPage } from "./lesson-page.ts";

function under(folder: string, files: SourceFile[]): [string, string][] {
  return files.map(({ path, content }) => [`${folder}/${path}`, content]);
}

/** One lesson's files, by their paths within its folder. */
export function lessonFiles(lesson: Lesson): CourseFiles {
  const { id, runtime, reading, steps, sources, quiz, key, starter, solution, hints } = lesson;
  const shown: Quiz = quiz.map(({ id, objective, stem, options }) => ({ id, objective, stem, options }));
  const answers: QuizKey = quiz.map(({ id, right, explanation }) => ({
    id,
    answer: right.length > 1 ? right : (right[0] ?? -1),
    explanation,
  }));
  const files: CourseFiles = new Map([
    ["README.md", lessonPage(lesson, lesson)],
    [PATHS.lesson, jsonText({ id, runtime, reading, steps, sources })],
    [PATHS.quiz, jsonText(shown)],
    [PATHS.quizKey, jsonText(answers)],
    ...under(PATHS.solution, solution),
  ]);
  if (!key) return files;
  return new Map([
    ...files,
    ...under(PATHS.exercise, isDoneByHand(lesson) ? [] : starter),
    ...under(PATHS.starter, starter),
    [PATHS.exerciseKey, jsonText(key)],
    [PATHS.hints, jsonText(hints)],
  ]);
}
