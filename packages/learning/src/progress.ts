import { countOf } from "@coursewright/contracts";
import type { LessonEntry, StepVersion } from "./lesson.ts";
import { answersIn, answerTo, type Entry, isAbout } from "./log.ts";

/** The part of an entry that progress depends on. */
export type Trackable = Pick<LessonEntry, "id" | "state" | "versions">;

export interface LessonProgress {
  /** Null when the lesson has no such part. */
  exercisePassed: boolean | null;
  quizPassed: boolean | null;
  checks: number;
  hintsSeen: number;
  done: boolean;
  /** What a rebuild has changed since the learner worked on it, in sentences. */
  changes: string[];
}

/** How many right answers pass a quiz: two in three. */
export function passMark(questionCount: number): number {
  return Math.ceil((questionCount * 2) / 3);
}

export function linesOf(lesson: Pick<Trackable, "id">, log: Entry[], kind?: string): Entry[] {
  return log.filter((line) => line.lesson === lesson.id && (kind === undefined || line.kind === kind));
}

/** The checks of a step as it now is, since it was last started over. */
export function standingChecks(lesson: Trackable, step: StepVersion, log: Entry[]): Entry[] {
  const lines = linesOf(lesson, log);
  return lines
    .slice(lines.findLastIndex(({ kind }) => kind === "reset") + 1)
    .filter(({ kind, digest, at }) => kind === "check" && isAbout(step, digest, at));
}

function isPassed(lesson: Trackable, step: StepVersion, log: Entry[]): boolean {
  return standingChecks(lesson, step, log).some(({ passed }) => passed);
}

/** The first step that is not passed, or else the last. */
export function currentStep(lesson: Trackable, log: Entry[]): StepVersion | undefined {
  const { steps } = lesson.versions;
  return steps.find((step) => !isPassed(lesson, step, log)) ?? steps.at(-1);
}

function hintsSeenOf(step: StepVersion, hints: Entry[]): number {
  const unseen = step.hints.findIndex(
    (digest, index) =>
      !hints.some((line) => line.hint === index + 1 && isAbout({ digest, since: step.since }, line.digest, line.at)),
  );
  return unseen < 0 ? step.hints.length : unseen;
}

/** A pass stands while enough of its right answers are to questions that the quiz still has. */
function stillPasses({ versions: { questions } }: Trackable, quiz: Entry): boolean {
  const isBare = answersIn(quiz).length === 0;
  const right = questions.filter((each) =>
    isBare ? isAbout(each, undefined, quiz.at) : answerTo(each, quiz)?.correct,
  );
  return quiz.passed === true && right.length >= passMark(questions.length);
}

function exerciseChange(step: StepVersion, lines: Entry[]): string[] {
  const last = lines.findLast(({ kind }) => kind === "check" || kind === "reset");
  if (last?.kind !== "check" || isAbout(step, last.digest, last.at)) return [];
  const files = step.changed.length > 0 ? ` New or changed: ${step.changed.join(", ")}.` : "";
  return [
    `The exercise was rebuilt after your last check, which no longer counts.${files} What you edited is as you left it. Starting over gives you the whole new starter, and keeps a copy of yours.`,
  ];
}

function quizChange({ versions: { questions } }: Trackable, last: Entry | undefined): string[] {
  const fresh = last?.passed ? questions.filter((question) => !answerTo(question, last)).length : 0;
  return fresh > 0 ? [`The quiz has ${countOf(fresh, "new question")} since you passed it, so it is to do again.`] : [];
}

export function progressIn(lesson: Trackable, log: Entry[]): LessonProgress {
  const lines = linesOf(lesson, log);
  const step = currentStep(lesson, lines);
  const quizzes = linesOf(lesson, lines, "quiz");
  const exercisePassed = step ? isPassed(lesson, step, lines) : null;
  const quizPassed = lesson.versions.questions.length > 0 ? quizzes.some((quiz) => stillPasses(lesson, quiz)) : null;
  return {
    exercisePassed,
    quizPassed,
    checks: linesOf(lesson, lines, "check").filter(({ digest, at }) => step && isAbout(step, digest, at)).length,
    hintsSeen: step ? hintsSeenOf(step, linesOf(lesson, lines, "hint")) : 0,
    done: lesson.state === "ready" && exercisePassed !== false && quizPassed !== false,
    changes: [
      ...(step && !exercisePassed ? exerciseChange(step, lines) : []),
      ...(quizPassed === false ? quizChange(lesson, quizzes.at(-1)) : []),
    ],
  };
}

/** The first lesson that is not done. One that could not be written holds nobody up. */
export function firstUndone<Lesson extends Trackable>(lessons: Lesson[], log: Entry[]): Lesson | undefined {
  return lessons.find((lesson) => lesson.state !== "failed" && !progressIn(lesson, log).done);
}

/** The exercise to go on to after this one, from the start again if need be. It may not be written yet. */
export function exerciseAfter<Lesson extends Trackable>(
  id: string,
  lessons: Lesson[],
  log: Entry[],
): Lesson | undefined {
  const after = lessons.findIndex((lesson) => lesson.id === id) + 1;
  return [...lessons.slice(after), ...lessons.slice(0, after)].find(
    (lesson) => lesson.state === "pending" || progressIn(lesson, log).exercisePassed === false,
  );
}
