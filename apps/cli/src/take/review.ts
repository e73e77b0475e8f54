import { countOf, type QuestionView } from "@coursewright/contracts";
import { folderStore } from "@coursewright/course/store";
import { gradeQuiz, lessonList, quizOf } from "@coursewright/learning";
import { syncBriefly } from "../client/sync-briefly.ts";
import { EXIT, type Exit } from "../exit.ts";
import type { JsonFlag } from "../program/flags.ts";
import { LEARN, narrator, printJson } from "../terminal/print.ts";
import { locateCourse } from "./locate.ts";
import { askAnswer, readAnswers, showMark, showQuestion } from "./questions.ts";

/** Asks the questions that are due. Each answer counts at once, so the learner may stop anywhere. */
export async function review(flags: JsonFlag & { answers?: string }): Promise<Exit> {
  const course = await locateCourse();
  const store = folderStore(course);
  const due: (QuestionView & { lesson: string })[] = [];
  for (const { lesson, question } of (await lessonList(store)).due) {
    const asked = quizOf(await store.lesson(lesson), course.log).find(({ id }) => id === question);
    if (asked) due.push({ ...asked, lesson });
  }
  const given = flags.answers === undefined ? [] : readAnswers(flags.answers, due);
  const tell = narrator(flags);
  const answers: { lesson: string; question: string; correct: boolean }[] = [];
  for (const [index, asked] of due.entries()) {
    const { lesson, id: question } = asked;
    const number = course.lessons.findIndex(({ id }) => id === lesson) + 1;
    showQuestion(`Review ${index + 1} of ${due.length}, from lesson ${number}`, asked, tell);
    const answer = given[index] ?? (await askAnswer(asked));
    if (!answer) break;
    const { marks } = await gradeQuiz(store, lesson, { kind: "review", answers: [answer] });
    for (const mark of marks) {
      showMark("", asked, mark, tell);
      answers.push({ lesson, question, correct: mark.correct });
    }
  }
  if (answers.length > 0) await syncBriefly(course);

  const score = answers.filter(({ correct }) => correct).length;
  const left = due.length - answers.length;
  const { nextReview: next, redo } = await lessonList(store);
  if (flags.json) printJson({ due: due.length, score, left, answers, next, redo });
  else if (redo.length > 0) {
    if (answers.length > 0) tell(`${score} of ${answers.length} right.`);
    tell("These steps took help, so they are to do again, each in a scratch copy:");
    for (const { lesson, drill, step } of redo) {
      tell(`  Lesson ${course.lessons.findIndex(({ id }) => id === lesson) + 1}, step ${step}: ${LEARN} next ${drill}`);
    }
  } else if (next === null) tell(`Nothing is due. Questions come back here after you take a quiz: ${LEARN} quiz`);
  else {
    const result = answers.length > 0 ? `${score} of ${answers.length} right. ` : left > 0 ? "" : "Nothing is due. ";
    const day = new Date(next).toLocaleDateString("en-GB", { weekday: "long", day: "numeric", month: "long" });
    tell(result, left > 0 ? `Still due: ${countOf(left, "question")}.` : `The next review is on ${day}.`);
  }
  return EXIT.done;
}
