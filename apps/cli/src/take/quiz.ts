import { type QuizAnswers, UsageError } from "@coursewright/contracts";
import { folderStore } from "@coursewright/course/store";
import { gradeQuiz, quizOf } from "@coursewright/learning";
import { syncBriefly } from "../client/sync-briefly.ts";
import { EXIT, type Exit } from "../exit.ts";
import type { JsonFlag } from "../program/flags.ts";
import { hasTerminal } from "../terminal/ask-line.ts";
import { LEARN, narrator, printJson } from "../terminal/print.ts";
import { locateLesson, type Place, placeNow, showChanges } from "./locate.ts";
import { nextStep } from "./next-step.ts";
import { askAnswer, readAnswers, showMark, showQuestion } from "./questions.ts";

const UNFINISHED = "The quiz was left unfinished, so it does not count.";

/** No key is shown until every answer is in, so leaving midway gives nothing away. */
export async function quiz(named: string | undefined, flags: JsonFlag & { answers?: string }): Promise<Exit> {
  return takeQuiz(await locateLesson(named), flags);
}

export async function takeQuiz(place: Place, flags: JsonFlag & { answers?: string }): Promise<Exit> {
  const { course, lesson, number } = place;
  const store = folderStore(course);
  const questions = quizOf(await store.lesson(lesson.id), course.log);
  if (questions.length === 0) throw new UsageError(`Lesson ${number} has no quiz.`);
  const given = flags.answers === undefined ? [] : readAnswers(flags.answers, questions);
  showChanges(place);

  const tell = narrator(flags);
  const answers: QuizAnswers["answers"] = [];
  for (const [index, question] of questions.entries()) {
    showQuestion(`Question ${index + 1} of ${questions.length}`, question, tell);
    // With no more input the rest are still shown, for whoever means to pass --answers.
    const answer = given[index] ?? (answers.length === index && (await askAnswer(question)));
    if (answer) answers.push(answer);
    tell();
  }
  if (answers.length === 0 && !hasTerminal()) {
    const form = questions.map(({ choose }) => "ab".slice(0, choose) || "TEXT").join();
    if (flags.json) printJson({ lesson: lesson.id, passed: false, questions });
    tell(`Nothing is counted yet. To answer: ${LEARN} quiz ${number} --answers ${form}`);
    return EXIT.failed;
  }
  if (answers.length < questions.length) {
    if (flags.json) printJson({ error: UNFINISHED, lesson: lesson.id, questions });
    throw new Error(UNFINISHED);
  }
  const { passed, score, needed, marks } = await gradeQuiz(store, lesson.id, { kind: "quiz", answers });
  await syncBriefly(course);

  for (const [index, question] of questions.entries()) {
    if (marks[index]) showMark(`${index + 1}. `, question, marks[index], tell);
  }
  const of = questions.length;
  const results = marks.map(({ question, correct }) => ({ question, correct }));
  if (flags.json) printJson({ lesson: lesson.id, passed, score, of, answers: results });
  else if (passed) tell(`${score} of ${of}. ${nextStep(place, (await placeNow(place)).progress)}`);
  else tell(`${score} of ${of}, and ${needed} are needed. Read the lesson again, then: ${LEARN} quiz ${number}`);
  return passed ? EXIT.done : EXIT.failed;
}
