import { randomUUID } from "node:crypto";
import { apportion, areOfOneSet, type ExamAnswers, type ExamPaper, type ExamResult } from "@coursewright/contracts";
import { z } from "zod";
import { drawOrder } from "./digest.ts";
import { answerTo, type Entry, timelineOf } from "./log.ts";
import { linesOf } from "./progress.ts";
import { type Asked, askedNow, markAnswer, viewOf } from "./quiz.ts";
import { Refusal } from "./refusal.ts";
import { record, type Store } from "./store.ts";

const SECONDS_A_QUESTION = 90;
/** For the last answer to arrive in. */
const GRACE_MS = 30_000;

const Begun = z.object({ questions: z.array(z.string()), minutes: z.number(), at: z.number() });

interface Pooled extends Asked {
  /** Its lesson's id and its own. */
  name: string;
  lesson: string;
  part: { title: string; weight: number };
  /** The lesson that teaches its objective. */
  taughtIn: string;
  /** How often it was answered. */
  seen: number;
}

/** A course that has no exam guide has a part for each lesson, all of one weight. */
async function poolOf(store: Store, log: Entry[]): Promise<Pooled[]> {
  const entries = (await store.lessons()).filter(({ state }) => state === "ready");
  const lessons = await Promise.all(entries.map(({ id }) => store.lesson(id)));
  const hasDomains = entries.some(({ objectives }) => objectives.some(({ domain }) => domain));
  return lessons.flatMap((lesson) =>
    askedNow(lesson, log).flatMap((asked) => {
      const taught = entries.find(({ objectives }) => objectives.some(({ id }) => id === asked.objective)) ?? lesson;
      const part = hasDomains
        ? taught.objectives.find(({ id }) => id === asked.objective)?.domain
        : { title: taught.title, weight: 1 };
      const version = lesson.versions.questions.find(({ id }) => id === asked.id);
      const seen = linesOf(lesson, log).filter((line) => version && answerTo(version, line)).length;
      return part
        ? { ...asked, name: `${lesson.id}/${asked.id}`, lesson: lesson.id, part, taughtIn: taught.id, seen }
        : [];
    }),
  );
}

/** Two of one set have the same options, so that each answer would narrow down the other. */
function oneOfEachSet(questions: Pooled[]): Pooled[] {
  return questions.filter(
    ({ options }, index) => !questions.slice(0, index).some((earlier) => areOfOneSet(earlier.options, options)),
  );
}

/** Each part gets its share by weight: first the questions least seen, and of those the ones written for an exam. */
export async function beginExam(store: Store, count: number): Promise<ExamPaper> {
  const [id, log] = [randomUUID(), timelineOf(await store.log())];
  const forExams = (await store.lessons()).flatMap((lesson) => (lesson.kind === "exam" ? lesson.id : []));
  const rank = ({ seen, lesson }: Pooled): number => seen * 2 + Number(!forExams.includes(lesson));
  const pool = drawOrder(await poolOf(store, log), id).sort((a, b) => rank(a) - rank(b));
  const parts = [...Map.groupBy(pool, ({ part }) => part.title).values()].map(oneOfEachSet);
  if (parts.length === 0) throw new Refusal("not-now", "The course has no questions yet.");
  const weights = parts.map(([first]) => first?.part.weight ?? 1);
  // A part that is short of questions makes the exam shorter, and not another part heavier.
  let size = count;
  while (apportion(weights, size).some((share, index) => share > (parts[index]?.length ?? 0))) size--;
  const shares = apportion(weights, size);
  const asked = drawOrder(
    parts.flatMap((own, index) => own.slice(0, shares[index])),
    id,
  );
  const minutes = Math.ceil((asked.length * SECONDS_A_QUESTION) / 60);
  const time = new Date();
  await record(store, {
    id,
    time: time.toISOString(),
    lesson: "exam",
    kind: "exam-begun",
    questions: asked.map(({ name }) => name),
    minutes,
  });
  const endsAt = new Date(time.getTime() + minutes * 60_000).toISOString();
  return { id, minutes, endsAt, questions: asked.map((each) => ({ ...viewOf(each), id: each.name })) };
}

/** A question with no answer is missed, but does not count against its objective. An exam is handed in once. */
export async function finishExam(store: Store, id: string, { answers }: ExamAnswers): Promise<ExamResult> {
  const log = timelineOf(await store.log());
  const begun = Begun.safeParse(log.find((line) => line.id === id && line.kind === "exam-begun")).data;
  if (!begun) throw new Refusal("missing", "There is no such exam.");
  if (log.some((line) => line.kind === "exam" && line.exam === id))
    throw new Refusal("not-now", "That exam has been handed in.");
  const stray = answers.find(({ question }) => !begun.questions.includes(question));
  if (stray) throw new Refusal("invalid", `The exam has no question ${JSON.stringify(stray.question)}.`);
  const pool = await poolOf(store, log);
  const marked = begun.questions
    .flatMap((name) => pool.find((each) => each.name === name) ?? [])
    .map((asked) => {
      const given = answers.find(({ question }) => question === asked.name);
      const { right, typed = null, explanation } = asked;
      const { line, mark } = given
        ? markAnswer(asked, given)
        : { line: undefined, mark: { correct: false, right, typed, explanation } };
      return { asked, line, mark: { ...mark, question: asked.name } };
    });
  for (const [lesson, own] of Map.groupBy(marked, ({ asked }) => asked.lesson)) {
    await record(store, { lesson, kind: "exam", exam: id, answers: own.flatMap(({ line }) => line ?? []) });
  }
  const parts = [...Map.groupBy(marked, ({ asked }) => asked.part.title)].map(([title, own]) => {
    const missed = [
      ...Map.groupBy(
        own.filter(({ mark }) => !mark.correct),
        ({ asked }) => asked.taughtIn,
      ),
    ];
    const [weakest] = missed.sort(([, a], [, b]) => b.length - a.length);
    return {
      title,
      score: own.filter(({ mark }) => mark.correct).length,
      of: own.length,
      practise: weakest?.[0] ?? null,
    };
  });
  return {
    score: marked.filter(({ mark }) => mark.correct).length,
    of: marked.length,
    late: Date.now() > begun.at + begun.minutes * 60_000 + GRACE_MS,
    parts: parts.sort((a, b) => a.score / a.of - b.score / b.of),
    marks: marked.map(({ mark }) => mark),
  };
}
