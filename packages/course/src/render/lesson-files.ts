import type { SourceFile } from "@coursewright/contracts";
import { isDoneByHand, isInSteps, type KeyedQuestion, type Lesson } from "@coursewright/learning/model";
import { type CourseFiles, jsonText, PATHS, type Quiz, type QuizKey } from "../folder/format.ts";
import { lessonPage } from "./lesson-page.ts";

function under(folder: string, files: SourceFile[]): [string, string][] {
  return files.map(({ path, content }) => [`${folder}/${path}`, content]);
}

function keyOf({ id, right, typed, explanation }: KeyedQuestion): QuizKey[number] {
  return { id, answer: typed ?? (right.length > 1 ? right : (right[0] ?? -1)), explanation };
}

/** One lesson's files, by their paths within its folder. */
export function lessonFiles(lesson: Lesson): CourseFiles {
  const { id, runtime, reading, steps, sources, quiz, key, starter, solution, stepKeys } = lesson;
  const shownOf = ({ id, objective, stem, options }: KeyedQuestion): Quiz[number] => ({ id, objective, stem, options });
  const first = quiz.filter(({ spare }) => !spare);
  const [shown, answers] = [first.map(shownOf), first.map(keyOf)];
  const files: CourseFiles = new Map([
    ["README.md", lessonPage(lesson, lesson)],
    [PATHS.lesson, jsonText({ id, runtime, reading, steps, sources })],
    [PATHS.quiz, jsonText(shown)],
    [PATHS.quizKey, jsonText(answers)],
    ...under(PATHS.solution, solution),
  ]);
  if (isInSteps(lesson)) {
    files.set(PATHS.stepKeys, jsonText(stepKeys));
    files.set(
      PATHS.spareQuestions,
      jsonText(quiz.filter(({ spare }) => spare).map((each) => ({ ...shownOf(each), ...keyOf(each) }))),
    );
  }
  if (!key) return files;
  return new Map([
    ...files,
    ...under(PATHS.exercise, isDoneByHand(lesson) || lesson.project ? [] : starter),
    ...under(PATHS.starter, starter),
    [PATHS.exerciseKey, jsonText(key)],
    [PATHS.hints, jsonText(stepKeys.flatMap(({ hints }) => hints))],
  ]);
}
