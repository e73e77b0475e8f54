import { countOf, isStepId, stepNumber } from "@coursewright/contracts";
import { drillId, hardestStep } from "./drill-id.ts";
import type { LessonEntry, StepVersion } from "./lesson.ts";
import { answersIn, answerTo, type Entry, isAbout } from "./log.ts";

/** The part of an entry that progress depends on. */
export type Trackable = Pick<LessonEntry, "id" | "state" | "versions">;

export interface LessonProgress {
  /** Null when the lesson has no such part. */
  exercisePassed: boolean | null;
  quizPassed: boolean | null;
  /** The first step that is not passed. Null once they all are. */
  step: string | null;
  stepsPassed: string[];
  /** Of that step, or else of the last. */
  checks: number;
  hintsSeen: number;
  done: boolean;
  /** Done by its hardest step and its quiz alone. */
  testedOut: boolean;
  /** Passed over on the learner's word, and not done. */
  skipped: boolean;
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

export function isPassed(lesson: Trackable, step: StepVersion, log: Entry[]): boolean {
  return standingChecks(lesson, step, log).some(({ passed }) => passed);
}

/** The first step that is not passed, or else the last. */
export function currentStep(lesson: Trackable, log: Entry[]): StepVersion | undefined {
  const { steps } = lesson.versions;
  return steps.find((step) => !isPassed(lesson, step, log)) ?? steps.at(-1);
}

/** Whether a hint or the solution of this step was seen before it was passed. */
export function wasHelped(lesson: Trackable, step: StepVersion, log: Entry[]): boolean {
  const lines = linesOf(lesson, log);
  const passed = lines.findIndex(
    ({ kind, digest, at, passed }) => kind === "check" && passed && isAbout(step, digest, at),
  );
  const before = passed < 0 ? lines : lines.slice(0, passed);
  return (
    hintsSeenOf(
      step,
      before.filter(({ kind }) => kind === "hint"),
    ) > 0 || before.some(({ kind, digest, at }) => kind === "solution" && isAbout(step, digest, at))
  );
}

/** Whether the hardest step was passed in the drill that tests out of the lesson, with no help. */
export function hasShownSkill(lesson: Trackable, log: Entry[]): boolean {
  const step = hardestStep(lesson);
  const drill = step && { ...lesson, id: drillId(lesson.id, step, 0) };
  return drill !== undefined && step !== undefined && isPassed(drill, step, log) && !wasHelped(drill, step, log);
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
  return quiz.passed === true && right.length >= passMark(questions.filter(({ spare }) => !spare).length);
}

function exerciseChange(step: StepVersion, lines: Entry[]): string[] {
  const last = lines.findLast(
    (line) => (line.kind === "check" && (line.step ?? step.id) === step.id) || line.kind === "reset",
  );
  if (last?.kind !== "check" || isAbout(step, last.digest, last.at)) return [];
  const files = step.changed.length > 0 ? ` New or changed: ${step.changed.join(", ")}.` : "";
  return [
    `${isStepId(step.id) ? `Step ${stepNumber(step.id)}` : "The exercise"} was rebuilt after your last check, which no longer counts.${files} What you edited is as you left it. Starting over gives you the whole new starter, and keeps a copy of yours.`,
  ];
}

function quizChange({ versions: { questions } }: Trackable, last: Entry | undefined): string[] {
  const kept = questions.filter((question) => last && answerTo(question, last)).length;
  const fresh = last?.passed ? questions.filter(({ spare }) => !spare).length - kept : 0;
  return fresh > 0 ? [`The quiz has ${countOf(fresh, "new question")} since you passed it, so it is to do again.`] : [];
}

export function progressIn(lesson: Trackable, log: Entry[]): LessonProgress {
  const lines = linesOf(lesson, log);
  const step = currentStep(lesson, lines);
  const quizzes = linesOf(lesson, lines, "quiz");
  const { steps } = lesson.versions;
  const open = steps.filter((each) => !isPassed(lesson, each, lines));
  // A prediction that was passed over holds nobody up.
  const exercisePassed = step ? open.every(({ kind }) => kind === "predict") : null;
  const quizPassed = lesson.versions.questions.length > 0 ? quizzes.some((quiz) => stillPasses(lesson, quiz)) : null;
  const testedOut = exercisePassed === false && quizPassed !== false && hasShownSkill(lesson, log);
  const done = lesson.state === "ready" && (exercisePassed !== false || testedOut) && quizPassed !== false;
  return {
    ...{ exercisePassed, quizPassed, done, testedOut },
    skipped: !done && lines.some(({ kind }) => kind === "skip"),
    step: open[0]?.id ?? null,
    stepsPassed: steps.filter((each) => !open.includes(each)).map(({ id }) => id),
    checks: linesOf(lesson, lines, "check").filter(({ digest, at }) => step && isAbout(step, digest, at)).length,
    hintsSeen: step ? hintsSeenOf(step, linesOf(lesson, lines, "hint")) : 0,
    changes: [
      ...(step && open.length > 0 ? exerciseChange(step, lines) : []),
      ...(quizPassed === false ? quizChange(lesson, quizzes.at(-1)) : []),
    ],
  };
}

/** The first lesson that is not done. One that was skipped, or could not be written, holds nobody up. */
export function firstUndone<Lesson extends Trackable>(lessons: Lesson[], log: Entry[]): Lesson | undefined {
  return lessons.find((lesson) => {
    const { done, skipped } = progressIn(lesson, log);
    return lesson.state !== "failed" && !done && !skipped;
  });
}

/** The exercise to go on to after this one, from the start again if need be. It may not be written yet. */
export function exerciseAfter<Lesson extends Trackable>(
  id: string,
  lessons: Lesson[],
  log: Entry[],
): Lesson | undefined {
  const after = lessons.findIndex((lesson) => lesson.id === id) + 1;
  return [...lessons.slice(after), ...lessons.slice(0, after)].find((lesson) => {
    const { exercisePassed, done, skipped } = progressIn(lesson, log);
    return lesson.state === "pending" || (exercisePassed === false && !done && !skipped);
  });
}
