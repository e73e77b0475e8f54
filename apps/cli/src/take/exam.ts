import { countOf, EXAM_QUESTIONS, oneLine } from "@coursewright/contracts";
import { folderStore } from "@coursewright/course/store";
import { beginExam, finishExam } from "@coursewright/learning";
import { syncBriefly } from "../client/sync-briefly.ts";
import { EXIT, type Exit } from "../exit.ts";
import type { JsonFlag } from "../program/flags.ts";
import { columns, LEARN, narrator, printJson, styled } from "../terminal/print.ts";
import { markdownLines } from "../terminal/show-markdown.ts";
import { locateCourse } from "./locate.ts";
import { askAnswer, type Given, showMark, showQuestion } from "./questions.ts";

export async function exam(flags: JsonFlag & { questions?: number }): Promise<Exit> {
  const course = await locateCourse();
  const [store, tell] = [folderStore(course), narrator(flags)];
  const { id, minutes, endsAt, questions } = await beginExam(store, flags.questions ?? EXAM_QUESTIONS.usual);
  const minutesLeft = (): number => Math.ceil((Date.parse(endsAt) - Date.now()) / 60_000);
  tell(
    `${countOf(questions.length, "question")} in ${countOf(minutes, "minute")}. Enter passes one over, and the answers come at the end.\n`,
  );

  const answers: Given[] = [];
  for (const [index, question] of questions.entries()) {
    showQuestion(`Question ${index + 1} of ${questions.length} · ${minutesLeft()} min left`, question, tell);
    const answer = await askAnswer(question, true);
    if (answer === undefined && answers.length === 0) {
      if (flags.json) printJson({ error: "No question was answered.", minutes, questions });
      throw new Error("No question was answered, so the exam does not count.");
    }
    if (minutesLeft() <= 0) tell(styled("yellow", "Time is up, so that answer does not count."));
    if (answer === undefined || minutesLeft() <= 0) break;
    if (answer) answers.push(answer);
    tell();
  }
  const result = await finishExam(store, id, { answers });
  await syncBriefly(course);
  if (flags.json) printJson(result);

  for (const [index, question] of questions.entries()) {
    const mark = result.marks.find((each) => each.question === question.id);
    if (!mark || mark.correct) continue;
    tell(styled("bold", `Question ${index + 1}`));
    for (const line of markdownLines(question.stem)) tell(...line);
    showMark("", question, mark, tell);
  }
  tell(styled("bold", `${result.score} of ${result.of} right.`));
  const numberOf = (lesson: string): number => course.lessons.findIndex((each) => each.id === lesson) + 1;
  const rows = result.parts.map(({ title, score, of, practise }) => [
    `${score} of ${of}`,
    oneLine(title),
    practise ? `${LEARN} practice ${numberOf(practise)}` : "",
  ]);
  for (const line of columns(rows)) tell(`  ${line}`);
  return EXIT.done;
}
