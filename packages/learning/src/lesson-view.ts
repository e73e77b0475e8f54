import { type ExerciseView, type LessonList, type LessonView, stepNumber } from "@coursewright/contracts";
import { keptChecks, stepAnswered } from "./check.ts";
import { hasTried } from "./help.ts";
import { reportOn } from "./judge-run.ts";
import { isDoneByHand, isInSteps, isSelfChecked, stepHeading } from "./lesson.ts";
import { timelineOf } from "./log.ts";
import { isStuckAt } from "./place-in-course.ts";
import { firstUndone, linesOf, passMark, progressIn } from "./progress.ts";
import { quizOf } from "./quiz.ts";
import { drillsOf, dueIn, scheduleOf } from "./schedule.ts";
import { testOutOf } from "./skip.ts";
import { type Store, visitExercise, visitLesson } from "./store.ts";
import { ownOf, testsOf } from "./work-files.ts";

/** Where the learner stands in each lesson, and what is due. */
export async function lessonList(store: Store, utcOffset?: number): Promise<LessonList> {
  const [lessons, log] = [await store.lessons(), timelineOf(await store.log())];
  const schedule = scheduleOf(lessons, log, utcOffset);
  const drills = drillsOf(lessons, log, utcOffset);
  const [soonest] = [...schedule, ...drills].map(({ due }) => due.toISOString()).sort();
  const current = firstUndone(lessons, log);
  return {
    lessons: lessons.map((lesson) => {
      const { id, state, versions } = lesson;
      const { exercisePassed, quizPassed, done, testedOut, skipped, changes } = progressIn(lesson, log);
      const questions = versions.questions.map((question) => question.id);
      return { id, open: state === "ready", exercisePassed, quizPassed, done, testedOut, skipped, questions, changes };
    }),
    current: current?.id ?? null,
    due: dueIn(schedule).map(({ lesson, question }) => ({ lesson, question })),
    redo: dueIn(drills).map(({ lesson, drill, step }) => ({ lesson, drill, step: stepNumber(step.id) })),
    nextReview: soonest ?? null,
    stamp: `${log.length} ${lessons.flatMap(({ versions }) => versions.steps.map(({ digest }) => digest)).join("")}`,
  };
}

async function exerciseView(store: Store, lessonId: string): Promise<ExerciseView> {
  const { lesson, step, progress, log } = await visitExercise(store, lessonId);
  const [last] = await keptChecks(store, lesson);
  const answered = last && stepAnswered(lesson, last)?.id;
  const hints = lesson.stepKeys.find(({ id }) => id === step.id)?.hints ?? [];
  const startedAt = linesOf(lesson, log, "reset").at(-1)?.at ?? 0;
  return {
    steps: lesson.steps.map(({ id, kind, title, minutes, text }) => ({
      ...{ id, kind, title, minutes, text },
      passed: progress.stepsPassed.includes(id),
      file: lesson.key?.gaps.find(({ name }) => name === id)?.file ?? null,
    })),
    step: step.id,
    isMilestone: lesson.project !== null,
    isStuck: isStuckAt(lesson, log),
    task: lesson.steps.find(({ id }) => id === step.id)?.text ?? "",
    selfChecked: isSelfChecked(lesson),
    byHand: isDoneByHand(lesson),
    starter: isDoneByHand(lesson)
      ? []
      : [
          // A later milestone's starter is the answer to the earlier ones.
          ...ownOf(lesson, (lesson.project ?? lesson.id) === lesson.id ? lesson.starter : []).map((file) => ({
            ...file,
            editable: true,
          })),
          ...testsOf(lesson).map((file) => ({ ...file, editable: false })),
        ],
    submitted: isDoneByHand(lesson) ? null : (last?.files ?? null),
    lastRun:
      last?.run && answered && Date.parse(last.at) > startedAt
        ? reportOn(lesson, answered, last.files, last.run)
        : null,
    gaps: lesson.key?.gaps.map(({ name, tests }) => ({ name, tests })) ?? [],
    hints: hints.slice(0, progress.hintsSeen),
    hintCount: hints.length,
    attempted: await hasTried(store, lessonId),
  };
}

/** Each field is named here, so that no answer slips in with a change to the lesson's data. */
export async function lessonView(store: Store, lessonId: string): Promise<LessonView> {
  const visit = await visitLesson(store, lessonId);
  const { lesson, log } = visit;
  const steps = isInSteps(lesson) ? lesson.steps.flatMap((step) => [`## ${stepHeading(step)}`, step.text]) : [];
  return {
    id: lesson.id,
    testOut: testOutOf(visit),
    title: lesson.title,
    reading: [lesson.reading, ...steps].join("\n\n"),
    facts: lesson.facts.map(({ text, passages }) => ({
      text,
      passages: passages.flatMap((id) => lesson.passages.find((passage) => passage.id === id) ?? []),
    })),
    exercise: lesson.steps.length > 0 ? await exerciseView(store, lessonId) : null,
    quiz: quizOf(lesson, log),
    passMark: passMark(lesson.questions),
  };
}
