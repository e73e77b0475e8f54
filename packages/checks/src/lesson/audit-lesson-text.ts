import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Finding } from "@coursewright/contracts";
import {
  type CourseFolder,
  ExerciseKey,
  type FolderLesson,
  PATHS,
  readJson,
  readLessonText,
  readPassages,
  readQuestions,
} from "@coursewright/course/folder";
import { bareIds } from "@coursewright/course/markdown";
import { blocking } from "../blocking.ts";
import { claimIsGrounded } from "../research/claim-is-grounded.ts";
import { costlySteps } from "./costs-nothing.ts";
import { lengthGivesNothingAway, questionsAreSound } from "./quiz-is-fair.ts";

/** The checks on a written lesson's facts, page and quiz that need no model and no tool. */
export async function auditLessonText(course: CourseFolder, lesson: FolderLesson): Promise<Finding[]> {
  const { reading, steps } = await readLessonText(lesson);
  const tasks = steps.map(({ text }) => text);
  const keyPath = join(lesson.folder, PATHS.exerciseKey);
  const packages = existsSync(keyPath) ? Object.keys((await readJson(keyPath, ExerciseKey)).packages) : [];
  const passages = await readPassages(course.root);
  const findings = lesson.facts.flatMap(({ text, passages: cited }) =>
    claimIsGrounded({ id: "explanation", objective: "", text, passages: cited }, passages).map((finding) => ({
      ...finding,
      detail: `"${text}" ${finding.detail}`,
    })),
  );
  const fault = (check: string, detail: string): number =>
    findings.push(blocking("lesson", check, "explanation", detail));
  if (lesson.facts.length === 0 && lesson.kind !== "exam") fault("no-citation", "It cites no fact.");
  if (bareIds([reading, ...tasks].join("\n\n")).some((id) => id.startsWith("p")))
    fault("raw-id", "It shows the learner an internal id.");
  // An example's own code was run in the sandbox, where it could reach nothing.
  const prose = [
    reading.replace(/^## Worked example$[\s\S]*/m, ""),
    ...steps.map(({ title, text }) =>
      title && lesson.exercise !== "self-checked" ? text.replace(/^(`{3,})[\s\S]*?^\1$/gm, "") : text,
    ),
  ].join("\n\n");
  if (costlySteps(prose, packages).length > 0)
    fault("could-cost-money", "It has a step that could reach a real cloud account.");
  const choices = (await readQuestions(lesson)).filter(({ options }) => options.length > 0);
  const questions = choices.map(({ options, right, ...question }) => ({
    ...{ ...question, program: null },
    right: options.filter((_, place) => right.includes(place)),
    wrong: options.filter((_, place) => !right.includes(place)),
  }));
  const keyless = questions.filter(({ right }) => right.length === 0);
  return [
    ...findings,
    ...keyless.map(({ id }) => blocking("lesson", "answer-out-of-range", id, "Its answer is none of its options.")),
    ...questionsAreSound(questions),
    ...lengthGivesNothingAway(choices),
  ];
}
