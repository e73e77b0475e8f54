import type { ExerciseView, LessonList, LessonView } from "@coursewright/contracts";
import { keptChecks, reportOn } from "./check.ts";
import { hasTried } from "./help.ts";
import { isDoneByHand, isSelfChecked } from "./lesson.ts";
import { timelineOf } from "./log.ts";
import { firstUndone, linesOf, passMark, progressIn } from "./progress.ts";
import { quizOf } from "./quiz.ts";
import { dueIn, scheduleOf } from "./schedule.ts";
import { type Store, visitExercise, visitLesson } from "./store.ts";
import { ownOf, testsOf } from "./work-files.ts";

/** Where the learner stands in each lesson, and what is due. */
export async function lessonList(store: Store, utcOffset?: number): Promise<LessonList> {
  const [lessons, log] = [await store.lessons(), timelineOf(await store.log())];
  const schedule = scheduleOf(lessons, log, utcOffset);
  const current = firstUndone(lessons, log);
  return {
    lessons: lessons.map((lesson) => {
      const { id, state, versions } = lesson;
      const { exercisePassed, quizPassed, done, changes } = progressIn(lesson, log);
      const questions = versions.questions.map((question) => question.id);
      return { id, open: state === "ready", exercisePassed, quizPassed, done, questions, changes };
    }),
    current: current?.id ?? null,
    due: dueIn(schedule).map(({ lesson, question }) => ({ lesson, question })),
    nextReview: schedule[0]?.due.toISOString() ?? null,
    stamp: `${log.length} ${lessons.flatMap(({ versions }) => versions.steps.map(({ digest }) => digest)).join("")}`,
  };
}

async function exerciseView(store: Store, lessonId: string): Promise<ExerciseView> {
  const { lesson, step, progress, log } = await visitExercise(store, lessonId);
  const [last] = await keptChecks(store, lesson, step);
  const startedAt = linesOf(lesson, log, "reset").at(-1)?.at ?? 0;
  return {
    task: lesson.steps.find(({ id }) => id === step.id)?.text ?? "",
    selfChecked: isSelfChecked(lesson),
    byHand: isDoneByHand(lesson),
    starter: isDoneByHand(lesson)
      ? []
      : [
          ...ownOf(lesson, lesson.starter).map((file) => ({ ...file, editable: true })),
          ...testsOf(lesson).map((file) => ({ ...file, editable: false })),
        ],
    submitted: isDoneByHand(lesson) ? null : (last?.files ?? null),
    lastRun: last?.run && Date.parse(last.at) > startedAt ? reportOn(lesson, last.files, last.run) : null,
    gaps: lesson.key?.gaps.map(({ name, tests }) => ({ name, tests })) ?? [],
    hints: lesson.hints.slice(0, progress.hintsSeen),
    hintCount: lesson.hints.length,
    attempted: await hasTried(store, lessonId),
  };
}

/** Each field is named here, so that no answer slips in with a change to the lesson's data. */
export async function lessonView(store: Store, lessonId: string): Promise<LessonView> {
  const { lesson, log } = await visitLesson(store, lessonId);
  return {
    id: lesson.id,
    title: lesson.title,
    reading: lesson.reading,
    facts: lesson.facts.map(({ text, passages }) => ({
      text,
      passages: passages.flatMap((id) => lesson.passages.find((passage) => passage.id === id) ?? []),
    })),
    exercise: lesson.steps.length > 0 ? await exerciseView(store, lessonId) : null,
    quiz: quizOf(lesson, log),
    passMark: passMark(lesson.quiz.length),
  };
}
