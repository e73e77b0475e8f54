import { setTimeout as sleep } from "node:timers/promises";
import {
  messageOf,
  oneLine,
  type Passage,
  type TutorAnswer,
  type TutorQuestion,
  TutorState,
} from "@coursewright/contracts";
import { folderStore } from "@coursewright/course/store";
import { attemptForFeedback, attemptForTutor, drillIn, progressIn } from "@coursewright/learning";
import { z } from "zod";
import type { Gateway } from "../client/gateway.ts";
import { EXIT, type Exit } from "../exit.ts";
import type { JsonFlag } from "../program/flags.ts";
import { printJson, say, sayLines, styled, warn } from "../terminal/print.ts";
import { labelled, markdownLines } from "../terminal/show-markdown.ts";
import { agreeToCost } from "./agree-to-cost.ts";
import { bestPassages } from "./best-passages.ts";
import { courseServer } from "./course-server.ts";
import { locateLesson, type Place } from "./locate.ts";
import { readWords } from "./read-words.ts";

const LOOK_EVERY_MS = 250;
const PATIENCE_MS = 300_000;

export async function ask(words: string[], flags: JsonFlag & { lesson?: string }): Promise<Exit> {
  const question = readWords(words, "question", 'learn ask "Why does my second test fail?"');
  const place = await locateLesson(flags.lesson);
  let answer = await askTutor(place, question).catch(
    (error: unknown): TutorAnswer => ({ status: "unanswered", reason: messageOf(error), passages: [] }),
  );
  if (answer.status === "unanswered") {
    const passages = await bestPassages(place.course, question);
    if (passages.length > 0) answer = { ...answer, passages };
  }
  if (flags.json) printJson({ lesson: place.lesson.id, ...answer });
  else showAnswer(answer);
  return EXIT.done;
}

async function askTutor(place: Place, question: string): Promise<TutorAnswer> {
  const { gateway, view } = await courseServer(place.course);
  const attempt = await attemptForTutor(folderStore(place.course), place.lesson.id);
  const asked: TutorQuestion = { question, lessonId: drillIn(place.lesson.id)?.lesson ?? place.lesson.id, attempt };
  return answerTo(gateway, view.id, "tutor", asked);
}

/** With no lesson named, it is the last whose exercise was passed. */
export async function feedback(named: string | undefined, flags: JsonFlag & { yes?: boolean }): Promise<Exit> {
  const { course, lesson } = await locateLesson(named);
  const isPassed = (id: string): boolean =>
    course.lessons.some((each) => each.id === id && progressIn(each, course.log).exercisePassed);
  const last = course.log.findLast((line) => line.kind === "check" && line.passed && isPassed(line.lesson));
  const lessonId = (named === undefined && last?.lesson) || lesson.id;
  const attempt = await attemptForFeedback(folderStore(course), lessonId);
  const { gateway, view } = await courseServer(course);
  await agreeToCost(gateway, view, "feedback", flags);
  const answer = await answerTo(gateway, view.id, "feedback", { lessonId, attempt });
  if (answer.status === "unanswered") throw new Error(`No feedback could be written. ${answer.reason}`);
  if (flags.json) printJson({ lesson: lessonId, ...answer });
  else showAnswer(answer);
  return EXIT.done;
}

async function answerTo(
  gateway: Gateway,
  courseId: string,
  what: "tutor" | "feedback",
  body: object,
): Promise<TutorAnswer> {
  const route = `/courses/${courseId}/tutor`;
  const { id } = await gateway.post(`/courses/${courseId}/${what}`, body, z.object({ id: z.uuid() }));
  const doing = what === "tutor" ? "Asking the tutor…" : "Reviewing your latest answer that passed…";
  if (process.stderr.isTTY) warn(styled("dim", doing));
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(LOOK_EVERY_MS)) {
    const state = await gateway.get(`${route}/${id}`, TutorState);
    if (state.status !== "pending") return state;
  }
  throw new Error(`No answer came in ${PATIENCE_MS / 60_000} minutes.`);
}

function sourceOf({ source, headings }: Passage): string {
  return oneLine([source, ...headings.slice(-1)].join(" › "));
}

function showAnswer(answer: TutorAnswer): void {
  if (answer.status === "answered") {
    sayLines(markdownLines(answer.answer));
    if (!answer.inSources)
      say(styled("yellow", "\nNot in this course's sources: check it elsewhere before you rely on it."));
    if (answer.passages.length > 0) say();
    for (const [index, passage] of answer.passages.entries()) say(styled("dim", `[${index + 1}] ${sourceOf(passage)}`));
    return;
  }
  say(styled("yellow", `The tutor cannot answer. ${oneLine(answer.reason)}`));
  say(
    answer.passages.length > 0
      ? "These passages of the sources fit best:"
      : "No passage of the sources fits the question.",
  );
  for (const [index, passage] of answer.passages.entries()) {
    say(styled("bold", `\n[${index + 1}] ${sourceOf(passage)}`));
    sayLines(labelled("    ", passage.text));
  }
}
