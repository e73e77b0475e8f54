import type { LessonEntry } from "./format.ts";

/** As much of a lesson's entry as says where a learner stands in it. */
export type LessonParts = Pick<LessonEntry, "id" | "questions"> & { state: string; exercise: string };

export interface Outcome {
  lesson: string;
  kind: string;
  time: string;
  passed?: boolean | undefined;
  hint?: unknown;
}

export interface LessonProgress {
  /** Null when the lesson has no such part. */
  exercisePassed: boolean | null;
  quizPassed: boolean | null;
  checks: number;
  hintsSeen: number;
  done: boolean;
}

/** No tool can test it, so the learner goes through a checklist. */
export function isSelfChecked({ exercise }: Pick<LessonParts, "exercise">): boolean {
  return exercise === "self-checked";
}

export function hasExercise(lesson: Pick<LessonParts, "exercise">): boolean {
  return lesson.exercise === "verified" || lesson.exercise === "unverified" || isSelfChecked(lesson);
}

export function progressIn(lesson: LessonParts, attempts: Outcome[]): LessonProgress {
  const of = (kind: string): Outcome[] =>
    attempts.filter((attempt) => attempt.lesson === lesson.id && attempt.kind === kind);
  // By time and not by place in the log, since logs from two machines are joined in any order.
  const resets = of("reset");
  const stillCounts = ({ passed, time }: Outcome): boolean =>
    passed === true && resets.every((reset) => reset.time < time);
  const exercisePassed = hasExercise(lesson) ? of("check").some(stillCounts) : null;
  const quizPassed = lesson.questions > 0 ? of("quiz").some(({ passed }) => passed) : null;
  return {
    exercisePassed,
    quizPassed,
    checks: of("check").length,
    hintsSeen: new Set(of("hint").map(({ hint }) => hint)).size,
    done: lesson.state === "ready" && exercisePassed !== false && quizPassed !== false,
  };
}

/** The first lesson that is not done. One that could not be written holds nobody up. */
export function firstUndone<Lesson extends LessonParts>(course: {
  lessons: Lesson[];
  attempts: Outcome[];
}): Lesson | undefined {
  return course.lessons.find((lesson) => lesson.state !== "failed" && !progressIn(lesson, course.attempts).done);
}
