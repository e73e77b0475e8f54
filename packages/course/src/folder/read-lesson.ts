import { existsSync } from "node:fs";
import { join } from "node:path";
import { messageOf, Passage, UsageError } from "@coursewright/contracts";
import {
  ANSWER_FILE,
  ExerciseKey,
  hasExercise,
  isSelfChecked,
  type KeyedQuestion,
  type LessonContent,
  LessonText,
  StepKey,
} from "@coursewright/learning/model";
import { z } from "zod";
import { PATHS, Quiz, QuizKey, SpareQuestions } from "./format.ts";
import type { FolderLesson } from "./open-course.ts";
import { readJson, readLines } from "./read-json.ts";
import { readTree } from "./read-tree.ts";

type Located = Pick<FolderLesson, "folder" | "exercise">;

/** Throws the error again, with the way out. */
export function damaged(error: unknown): never {
  throw new UsageError(
    `${messageOf(error)} To write it again, run learn resume in the course's folder, or learn pull if it is from a server. Your work and your progress stay. Elsewhere, copy it from a sound copy of the folder.`,
  );
}

export function readLessonText({ folder }: Located): Promise<LessonText> {
  return readJson(join(folder, PATHS.lesson), LessonText).catch(damaged);
}

function keyed({ answer, ...question }: z.infer<typeof SpareQuestions>[number]): KeyedQuestion {
  return typeof answer === "string"
    ? { ...question, right: [], typed: answer }
    : { ...question, right: [answer].flat() };
}

export async function readQuestions({ folder }: Located): Promise<KeyedQuestion[]> {
  const keys = await readJson(join(folder, PATHS.quizKey), QuizKey);
  const first = (await readJson(join(folder, PATHS.quiz), Quiz)).map((question) => {
    const key = keys.find(({ id }) => id === question.id);
    if (!key) throw new UsageError(`${join(folder, PATHS.quizKey)} has no answer to ${question.id}.`);
    return keyed({ ...question, ...key });
  });
  const path = join(folder, PATHS.spareQuestions);
  const spare = existsSync(path) ? await readJson(path, SpareQuestions) : [];
  return [...first, ...spare.map((question) => ({ ...keyed(question), spare: true }))];
}

/** A lesson that is one text and one exercise has only its hints. */
async function readStepKeys(lesson: Located, inSteps: boolean): Promise<StepKey[]> {
  if (inSteps) return readJson(join(lesson.folder, PATHS.stepKeys), z.array(StepKey));
  const hints = isSelfChecked(lesson) ? [] : await readJson(join(lesson.folder, PATHS.hints), z.array(z.string()));
  return [{ id: "s1", hints, answer: null, wrong: [] }];
}

/** All of a lesson but its text. */
export async function readAnswers(lesson: Located, inSteps = false): Promise<Omit<LessonContent, keyof LessonText>> {
  const at = (part: string): string => join(lesson.folder, part);
  const tree = (part: string): ReturnType<typeof readTree> =>
    existsSync(at(part)) ? readTree(at(part)) : Promise.reject(new UsageError(`${at(part)} is missing.`));
  const none = { key: null, starter: [], solution: [], stepKeys: [], quiz: await readQuestions(lesson) };
  if (!hasExercise(lesson)) return none;
  const [solution, stepKeys] = [await tree(PATHS.solution), await readStepKeys(lesson, inSteps)];
  if (isSelfChecked(lesson)) return { ...none, starter: [{ path: ANSWER_FILE, content: "" }], solution, stepKeys };
  return {
    ...none,
    key: await readJson(at(PATHS.exerciseKey), ExerciseKey),
    starter: await tree(PATHS.starter),
    solution,
    stepKeys,
  };
}

/** A damaged line is a passage that is missing. */
export async function readPassages(root: string): Promise<Passage[]> {
  return (await readLines(join(root, PATHS.passages), Passage)).values;
}
