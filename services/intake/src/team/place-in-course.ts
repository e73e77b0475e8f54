import { countOf, type Member } from "@coursewright/contracts";
import { type Attempt, firstUndone, type LessonEntry, progressIn } from "@coursewright/course";

const FAILED_CHECKS = 3;
const FAILED_QUIZZES = 2;
const IDLE_DAYS = 3;
const DAY_MS = 86_400_000;

type Lesson = Pick<LessonEntry, "id" | "title" | "state" | "exercise" | "questions">;
type Place = Pick<Member, "done" | "lessons" | "current" | "stuck" | "lastActiveAt">;

function whyStuck(lesson: Lesson, attempts: Attempt[], idleDays: number): string | null {
  const { exercisePassed, quizPassed, hintsSeen } = progressIn(lesson, attempts);
  const checks = attempts.filter((attempt) => attempt.lesson === lesson.id && attempt.kind === "check");
  // An exercise that was passed and then reset starts its count again.
  const failedChecks = exercisePassed === false ? checks.length - 1 - checks.findLastIndex(({ passed }) => passed) : 0;
  const quizzes = attempts.filter((attempt) => attempt.lesson === lesson.id && attempt.kind === "quiz");
  const failedQuizzes = quizPassed === false ? quizzes.length : 0;
  if (failedChecks >= FAILED_CHECKS) {
    return `${failedChecks} failed checks${hintsSeen > 0 ? `, ${countOf(hintsSeen, "hint")}` : ""}`;
  }
  if (failedQuizzes >= FAILED_QUIZZES) return `failed the quiz ${failedQuizzes} times`;
  if (failedChecks + failedQuizzes > 0 && idleDays >= IDLE_DAYS) return `failed, then nothing for ${idleDays} days`;
  return null;
}

/** Where a learner is, by their log, oldest line first. Someone who skips ahead is on the lesson that they last tried. */
export function placeInCourse(lessons: Lesson[], attempts: Attempt[], now: Date): Place {
  const isDone = (lesson: Lesson): boolean => progressIn(lesson, attempts).done;
  // A line's time is its writer's word, from a clock that may be wrong.
  const times = attempts.map(({ time }) => Date.parse(time)).filter((time) => !Number.isNaN(time));
  const last = times.length > 0 ? Math.min(Math.max(...times), now.getTime()) : undefined;
  const tried = attempts.findLast(({ kind }) => kind !== "review");
  const lesson =
    tried && (lessons.find((each) => each.id === tried.lesson && !isDone(each)) ?? firstUndone({ lessons, attempts }));
  const idleDays = last === undefined ? 0 : Math.floor((now.getTime() - last) / DAY_MS);
  return {
    done: lessons.filter(isDone).length,
    lessons: lessons.length,
    current: lesson ? { id: lesson.id, number: lessons.indexOf(lesson) + 1, title: lesson.title } : null,
    stuck: lesson ? whyStuck(lesson, attempts, idleDays) : null,
    lastActiveAt: last === undefined ? null : new Date(last).toISOString(),
  };
}
