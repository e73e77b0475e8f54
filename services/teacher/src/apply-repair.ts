import { Exercise, type Lesson, type LessonRepair } from "@coursewright/contracts";

function changed<Parts extends object>(parts: Parts): { [Name in keyof Parts]?: NonNullable<Parts[Name]> } {
  return Object.fromEntries(Object.entries(parts).filter(([, part]) => part !== null)) as never;
}

/** Null keeps a part, a field of the exercise or a question. A patch that leaves no whole exercise or quiz is ignored. */
export function applyRepair(lesson: Lesson, { exercise, quiz, ...rest }: LessonRepair): Lesson {
  const questions = quiz?.flatMap((question, index) => question ?? lesson.quiz[index] ?? []) ?? [];
  return {
    ...lesson,
    ...changed(rest),
    exercise: Exercise.safeParse({ ...lesson.exercise, ...changed(exercise ?? {}) }).data ?? lesson.exercise,
    quiz: questions.length >= 2 ? questions : lesson.quiz,
  };
}
