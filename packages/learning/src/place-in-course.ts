import { countOf, type Member } from "@coursewright/contracts";
import { answersIn, answerTo, type Entry } from "./log.ts";
import { currentStep, firstUndone, linesOf, progressIn, standingChecks, type Trackable } from "./progress.ts";

const FAILED_CHECKS = 3;
const FAILED_QUIZZES = 2;
const IDLE_DAYS = 3;
const DAY_MS = 86_400_000;
/** Saving is not asking for a verdict, so checks that ran by themselves count once in this time. */
const AUTOMATIC_GAP_MS = 10 * 60_000;

type Lesson = Trackable & { title: string };
type Place = Pick<Member, "done" | "lessons" | "current" | "stuck" | "lastActiveAt">;

function countFailures(checks: Entry[]): number {
  let countedAt = Number.NEGATIVE_INFINITY;
  return checks.filter(({ automatic, at }) => {
    if (automatic === true && at - countedAt < AUTOMATIC_GAP_MS) return false;
    countedAt = at;
    return true;
  }).length;
}

/** Whether they have failed again and again at the step that they are on. */
export function isStuckAt(lesson: Trackable, log: Entry[]): boolean {
  const step = currentStep(lesson, log);
  const checks = step ? standingChecks(lesson, step, log) : [];
  return !checks.some(({ passed }) => passed) && countFailures(checks) >= FAILED_CHECKS;
}

function whyStuck(lesson: Lesson, log: Entry[], idleDays: number): string | null {
  const { exercisePassed, quizPassed, hintsSeen } = progressIn(lesson, log);
  const step = currentStep(lesson, log);
  const failedChecks = step && !exercisePassed ? countFailures(standingChecks(lesson, step, log)) : 0;
  const isOfThisQuiz = (line: Entry): boolean =>
    answersIn(line).length === 0 || lesson.versions.questions.some((question) => answerTo(question, line));
  const failed = linesOf(lesson, log, "quiz").filter((line) => !line.passed && isOfThisQuiz(line));
  const failedQuizzes = quizPassed === false ? failed.length : 0;
  if (failedChecks >= FAILED_CHECKS) {
    return `${failedChecks} failed checks${hintsSeen > 0 ? `, ${countOf(hintsSeen, "hint")}` : ""}`;
  }
  if (failedQuizzes >= FAILED_QUIZZES) return `failed the quiz ${failedQuizzes} times`;
  if (failedChecks + failedQuizzes > 0 && idleDays >= IDLE_DAYS) return `failed, then nothing for ${idleDays} days`;
  return null;
}

/** Where a learner is. Someone who skips ahead is on the lesson that they last tried. */
export function placeInCourse(lessons: Lesson[], log: Entry[], now: Date): Place {
  const isDone = (lesson: Lesson): boolean => progressIn(lesson, log).done;
  const newest = log.at(-1);
  const last = newest && Math.min(newest.at, now.getTime());
  const tried = log.findLast(({ kind }) => kind !== "review" && !kind.startsWith("exam"));
  const lesson =
    tried && (lessons.find((each) => each.id === tried.lesson && !isDone(each)) ?? firstUndone(lessons, log));
  const idleDays = last === undefined ? 0 : Math.floor((now.getTime() - last) / DAY_MS);
  return {
    done: lessons.filter(isDone).length,
    lessons: lessons.length,
    current: lesson ? { id: lesson.id, number: lessons.indexOf(lesson) + 1, title: lesson.title } : null,
    stuck: lesson ? whyStuck(lesson, log, idleDays) : null,
    lastActiveAt: last === undefined ? null : new Date(last).toISOString(),
  };
}
