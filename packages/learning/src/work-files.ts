import { type SourceFile, WORK_LIMITS } from "@coursewright/contracts";
import { isByHand, languageOf, pathProblems, runtimeFor, suppliesFile } from "@coursewright/runtimes";
import type { LessonContent } from "./lesson.ts";
import { Refusal } from "./refusal.ts";

type Exercise = Pick<LessonContent, "key" | "starter">;

const DATA = /\.(tftpl|json|txt|csv|toml|ini|html|css|md)$/i;
const MADE_BY_TOOLS = /(^|\/)(\.|(__pycache__|site-packages|venv|terraform\.tfstate\.d)\/)/;

/** False for what a tool makes or the runtime supplies, and for a file of a kind that no exercise runs. */
export function isWork({ key, starter }: Exercise, path: string): boolean {
  if (MADE_BY_TOOLS.test(path) || (key && suppliesFile(key, path))) return false;
  return languageOf(path.toLowerCase()) !== undefined || DATA.test(path) || starter.some((file) => file.path === path);
}

export function isTest({ key }: Exercise, path: string): boolean {
  return key !== null && runtimeFor(key.runtime).isTestFile(path);
}

/** The files that the learner may change, those with gaps first. */
export function ownOf(exercise: Exercise, files: SourceFile[]): SourceFile[] {
  const hasGap = ({ path }: SourceFile): number => Number(exercise.key?.gaps.some(({ file }) => file === path) ?? 0);
  return files
    .filter(({ path }) => isWork(exercise, path) && !isTest(exercise, path))
    .sort((a, b) => hasGap(b) - hasGap(a) || (a.path < b.path ? -1 : 1));
}

/** Always the starter's, so that editing a test changes nothing. */
export function testsOf(exercise: Exercise): SourceFile[] {
  return exercise.starter.filter(({ path }) => isTest(exercise, path));
}

/** Refuses a path that cannot stand beside the others. */
export function requireEditable(exercise: Exercise, path: string, beside: SourceFile[]): void {
  if (exercise.key && isByHand(exercise.key, exercise.starter)) {
    throw new Refusal("invalid", "This exercise is done by hand, in a shell, and has no files to save.");
  }
  const others = beside.map((file) => file.path).filter((other) => other !== path);
  const known = pathProblems(others);
  const problem = pathProblems([...others, path]).find((each) => !known.includes(each));
  const name = JSON.stringify(path);
  if (problem) throw new Refusal("invalid", problem);
  if (isTest(exercise, path))
    throw new Refusal("invalid", `${name} is named as a test, and only the lesson's own run.`);
  if (!isWork(exercise, path)) {
    throw new Refusal("invalid", `${name} is not a file that you may change. Name one of code, text or data.`);
  }
  if (others.length === beside.length && others.length >= WORK_LIMITS.files) {
    throw new Refusal("invalid", `An exercise has room for ${WORK_LIMITS.files} files.`);
  }
}
