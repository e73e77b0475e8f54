import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Finding, Passage, type Question } from "@coursewright/contracts";
import {
  type CourseFolder,
  ExerciseKey,
  type FolderLesson,
  PATHS,
  Quiz,
  QuizKey,
  readJson,
  readText,
} from "@coursewright/course/folder";
import { bareIds } from "@coursewright/course/markdown";
import { blocking } from "../blocking.ts";
import { claimIsGrounded } from "../research/claim-is-grounded.ts";
import { costlySteps } from "./costs-nothing.ts";
import { quizIsFair } from "./quiz-is-fair.ts";
import { withoutSources } from "./without-sources.ts";

/** The checks on a written lesson's facts, page and quiz that need no model and no tool. */
export async function auditLessonText(course: CourseFolder, lesson: FolderLesson): Promise<Finding[]> {
  const [page, keyPath] = [await readText(join(lesson.folder, "README.md")), join(lesson.folder, PATHS.exerciseKey)];
  const packages = existsSync(keyPath) ? Object.keys((await readJson(keyPath, ExerciseKey)).packages) : [];
  const passages = await readPassages(join(course.root, PATHS.passages));
  const findings = lesson.facts.flatMap(({ text, passages: cited }) =>
    claimIsGrounded({ id: "explanation", objective: "", text, passages: cited }, passages).map((finding) => ({
      ...finding,
      detail: `"${text}" ${finding.detail}`,
    })),
  );
  const fault = (check: string, detail: string): number =>
    findings.push(blocking("lesson", check, "explanation", detail));
  if (lesson.facts.length === 0) fault("no-citation", "It cites no fact.");
  if (bareIds(page).some((id) => id.startsWith("p"))) fault("raw-id", "It shows the learner an internal id.");
  // An example's own code was run in the sandbox, where it could reach nothing.
  const prose = withoutSources(page).replace(/^## Worked example$[\s\S]*?(?=^## )/m, "");
  if (costlySteps(prose, packages).length > 0)
    fault("could-cost-money", "It has a step that could reach a real cloud account.");
  return [...findings, ...quizIsFair({ lesson: { quiz: await readQuiz(lesson) } }, { forgiveTies: true })];
}

/** A line that cannot be read is a missing passage to the facts that cite it. */
async function readPassages(path: string): Promise<Passage[]> {
  const lines = existsSync(path) ? (await readText(path)).split("\n") : [];
  return lines.flatMap((line) => {
    try {
      return Passage.parse(JSON.parse(line));
    } catch {
      return [];
    }
  });
}

export async function readQuiz({ folder }: FolderLesson): Promise<Question[]> {
  const keys = await readJson(join(folder, PATHS.quizKey), QuizKey);
  return (await readJson(join(folder, PATHS.quiz), Quiz)).map((question) => {
    const key = keys.find(({ id }) => id === question.id);
    return {
      ...question,
      program: null,
      answer: [key?.answer ?? -1].flat()[0] ?? -1,
      explanation: key?.explanation ?? "",
    };
  });
}
