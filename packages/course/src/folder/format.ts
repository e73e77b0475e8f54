import { drillIn, LessonEntry } from "@coursewright/learning/model";
import { z } from "zod";

export { ExerciseKey } from "@coursewright/learning/model";

/** Raise it only with a migration: every later release must open what an earlier one wrote. */
export const FORMAT_VERSION = 3;

export const PATHS = {
  manifest: "course.json",
  passages: ".learn/passages.jsonl",
  progress: ".learn/progress.jsonl",
  kept: ".learn/kept",
  versions: ".learn/versions",
  synced: ".learn/synced",
  lesson: "lesson.json",
  exercise: "exercise",
  project: "project",
  drills: "review",
  agents: "AGENTS.md",
  quiz: "quiz.json",
  starter: ".answers/starter",
  solution: ".answers/solution",
  exerciseKey: ".answers/exercise.json",
  hints: ".answers/hints.json",
  stepKeys: ".answers/steps.json",
  quizKey: ".answers/quiz.json",
  spareQuestions: ".answers/more-questions.json",
} as const;

/** A course's files, by their posix paths within its folder. */
export type CourseFiles = Map<string, string>;

export const ManifestLesson = LessonEntry.extend({
  path: z.string().regex(/^units\/u\d+-[a-z0-9-]+\/u\d+-l\d+-[a-z0-9-]+$/),
});
export type ManifestLesson = z.infer<typeof ManifestLesson>;

export const ManifestUnit = z.object({
  id: z.string(),
  title: z.string(),
  lessons: z.array(ManifestLesson).min(1, "it lists no lesson"),
});

export const Manifest = z.object({
  /** Format 2 differs only in what it lacks, and so is read as it is. */
  formatVersion: z.literal([2, FORMAT_VERSION]),
  id: z.string(),
  title: z.string(),
  subject: z.string(),
  request: z.string(),
  units: z.array(ManifestUnit).min(1, "it lists no unit"),
  /** Topics of the docs that the course leaves out. */
  further: z.array(z.string()).default([]),
});
export type Manifest = z.infer<typeof Manifest>;

export const Quiz = z.array(
  z.object({ id: z.string(), objective: z.string(), stem: z.string(), options: z.array(z.string()) }),
);
export type Quiz = z.infer<typeof Quiz>;

export const QuizKey = z.array(
  z.object({ id: z.string(), answer: z.union([z.int(), z.array(z.int()), z.string()]), explanation: z.string() }),
);
export type QuizKey = z.infer<typeof QuizKey>;

export const SpareQuestions = z.array(Quiz.element.extend(QuizKey.element.shape));

/** Where the learner's files of a lesson or a drill are, within the course's folder. */
export function workPath({ id, path, project }: Pick<ManifestLesson, "id" | "path" | "project">): string {
  return drillIn(id) ? `${PATHS.drills}/${id}` : project ? PATHS.project : `${path}/${PATHS.exercise}`;
}

export function jsonText(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

export function jsonLines(values: unknown[]): string {
  return values.map((value) => `${JSON.stringify(value)}\n`).join("");
}
