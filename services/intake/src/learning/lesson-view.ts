import type { ExerciseView, LessonStanding, LessonView } from "@coursewright/contracts";
import { type Attempt, PATHS, progressIn, Quiz } from "@coursewright/course";
import type { Queryable } from "@coursewright/platform";
import { exerciseOf } from "./exercise-of.ts";
import { questionsOf } from "./grade.ts";
import { type Learner, progressLog } from "./progress-log.ts";
import type { RenderedLesson } from "./rendered-course.ts";
import { splitReadme } from "./split-readme.ts";
import { latestFiles } from "./submissions.ts";

export function standingIn(lesson: RenderedLesson, attempts: Attempt[]): LessonStanding {
  const { id, state } = lesson.entry;
  const { exercisePassed, quizPassed, done } = progressIn(lesson.entry, attempts);
  const questions = (lesson.json(PATHS.quiz, Quiz) ?? []).map((question) => question.id);
  return { id, open: state === "ready", exercisePassed, quizPassed, done, questions };
}

/** Each field is named here, so that nothing from `.answers` slips in with a change to the folder. */
export async function lessonView(db: Queryable, who: Learner, lesson: RenderedLesson): Promise<LessonView> {
  const { entry } = lesson;
  const whole = exerciseOf(lesson);
  const { reading, task } = splitReadme(lesson.text("README.md"), entry, whole !== null);
  let exercise: ExerciseView | null = null;
  if (whole) {
    const { selfChecked, starter, gaps, hints } = whole;
    const { checks, hintsSeen } = progressIn(entry, await progressLog(db, who));
    const latest = await latestFiles(db, who, entry.id);
    exercise = {
      task,
      selfChecked,
      starter,
      submitted: latest?.filter(({ path }) => starter.some((file) => file.editable && file.path === path)) ?? null,
      gaps,
      hints: hints.slice(0, hintsSeen),
      hintCount: hints.length,
      attempted: checks > 0 || latest !== null,
    };
  }
  return {
    id: entry.id,
    title: entry.title,
    reading,
    facts: entry.facts.map(({ text, passages }) => ({
      text,
      passages: passages.flatMap((id) => lesson.passages.find((passage) => passage.id === id) ?? []),
    })),
    exercise,
    quiz: questionsOf(lesson).map(({ id, stem, options, right }) => ({ id, stem, options, choose: right.length })),
  };
}
