import { asTyped, type Grade, type Mark, type QuestionView, type QuizAnswers } from "@coursewright/contracts";
import { digestOf, drawOrder } from "./digest.ts";
import type { KeyedQuestion, Lesson } from "./lesson.ts";
import { type Answer, answerTo, type Entry } from "./log.ts";
import { linesOf, passMark } from "./progress.ts";
import { groupsOf, inTurn, verdictOn } from "./question-groups.ts";
import { Refusal } from "./refusal.ts";
import { record, type Store, visitLesson } from "./store.ts";

const MOST_DRAWS = 100;

export interface Asked extends KeyedQuestion {
  digest: string;
}

/** The question with its options in an order that is drawn for it alone. */
export function withOrderDrawn(question: KeyedQuestion, seed: string): KeyedQuestion {
  const options = drawOrder(question.options, `${seed} ${question.stem}`);
  return {
    ...question,
    options,
    right: question.right.map((each) => options.indexOf(question.options[each] ?? "")).sort(),
  };
}

/** Each answer shows the key, so the right option then moves. */
function afterAnswer(question: KeyedQuestion, { id }: Entry): KeyedQuestion {
  for (let draw = 0; draw < MOST_DRAWS && question.options.length > 0; draw++) {
    const drawn = withOrderDrawn(question, `${id} ${draw}`);
    if (drawn.right.some((option) => !question.right.includes(option))) return drawn;
  }
  return question;
}

/** The order comes from the log alone, so it is the same wherever the question is shown, until it is answered. */
export function askedNow(lesson: Lesson, log: Entry[]): Asked[] {
  const lines = linesOf(lesson, log);
  return lesson.quiz.map((question) => {
    const version = lesson.versions.questions.find(({ id }) => id === question.id);
    const tries = lines.filter((line) => version && answerTo(version, line));
    return { ...tries.reduce(afterAnswer, question), digest: version?.digest ?? "" };
  });
}

export function viewOf({ id, stem, options, right }: KeyedQuestion): QuestionView {
  return { id, stem, options, choose: right.length, shown: digestOf([stem, options]) };
}

/** A sitting has as many questions on each objective as the first had, and others where there are any. */
export function quizOf(lesson: Lesson, log: Entry[]): QuestionView[] {
  const ids = groupsOf(lesson)
    .flatMap((group) => inTurn(group, linesOf(lesson, log)).slice(0, group.filter(({ spare }) => !spare).length))
    .map(({ id }) => id);
  return askedNow(lesson, log)
    .filter(({ id }) => ids.includes(id))
    .map(viewOf);
}

export function markAnswer(
  asked: Asked,
  { choice = [], text, shown }: Omit<QuizAnswers["answers"][number], "question">,
): { line: Answer; mark: Mark } {
  const { id: question, options, right, typed, explanation, digest } = asked;
  if (shown !== undefined && shown !== viewOf(asked).shown) {
    throw new Refusal(
      "not-now",
      "A question was answered elsewhere, or rewritten, since it was shown. Answer it anew.",
    );
  }
  if (typed !== undefined && !text?.trim()) throw new Refusal("invalid", `Type the answer to ${question}, as text.`);
  if (new Set(choice).size !== right.length || choice.some((option) => option >= options.length)) {
    throw new Refusal("invalid", `Choose ${right.length} of the ${options.length} options of ${question}.`);
  }
  const correct =
    typed === undefined ? choice.every((option) => right.includes(option)) : asTyped(text ?? "") === asTyped(typed);
  return { line: { question, correct, digest }, mark: { question, correct, right, typed: typed ?? null, explanation } };
}

/** Records the answers, and gives the key to those questions alone. */
export async function gradeQuiz(store: Store, lessonId: string, { kind, answers }: QuizAnswers): Promise<Grade> {
  const { lesson, log } = await visitLesson(store, lessonId);
  const [questions, sitting] = [askedNow(lesson, log), quizOf(lesson, log)];
  const answered = new Set(answers.map(({ question }) => question));
  if (answered.size < answers.length) throw new Refusal("invalid", "A question is answered twice.");
  const marked = answers.map(({ question, ...answer }) => {
    const asked = questions.find(({ id }) => id === question);
    if (!asked) throw new Refusal("invalid", `The lesson has no question ${JSON.stringify(question)}.`);
    const group = groupsOf(lesson).find((each) => each.some(({ id }) => id === question)) ?? [];
    const result = markAnswer(asked, answer);
    if (kind === "review" && linesOf(lesson, log).every((line) => verdictOn(group, line) === undefined)) {
      throw new Refusal("not-now", "Take the lesson's quiz before you review it.");
    }
    return result;
  });
  if (kind === "quiz" && (answered.size !== sitting.length || !sitting.every(({ id }) => answered.has(id)))) {
    throw new Refusal("invalid", "A quiz needs an answer to each of its questions, as they are asked now.");
  }
  const score = marked.filter(({ mark }) => mark.correct).length;
  const needed = passMark(marked.length);
  const passed = score >= needed;
  const logged = { lesson: lessonId, answers: marked.map(({ line }) => line) };
  await record(store, kind === "quiz" ? { ...logged, kind, passed } : { ...logged, kind });
  return { passed, score, needed, marks: marked.map(({ mark }) => mark) };
}
