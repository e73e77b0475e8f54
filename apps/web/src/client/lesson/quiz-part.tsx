import { countOf, Grade, QuestionView } from "@coursewright/contracts";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { z } from "zod";
import { post } from "../shell/gateway.ts";
import { ActionError } from "../ui/states.tsx";
import { submitted } from "../ui/submitted.ts";
import { useAction } from "../ui/use-action.ts";
import { useRemembered } from "../ui/use-remembered.ts";
import { Onward } from "./onward.tsx";
import type { OpenLesson } from "./open-lesson.ts";
import { answerOf, Given, isAnswered, QuestionCard } from "./question-card.tsx";

const Sitting = z.object({
  /** By each question's `shown`, so that a choice never outlives the order that it was made in. */
  choices: z.record(z.string(), Given),
  /** The questions as they were answered. The lesson has its next ones by then. */
  graded: z.object({ quiz: z.array(QuestionView), grade: Grade }).optional(),
});

export function QuizPart({ lesson }: { lesson: OpenLesson }): VNode {
  const [sitting, setSitting] = useRemembered(`quiz ${lesson.course.view.id} ${lesson.id}`, Sitting);
  const { choices = {}, graded: last } = sitting ?? {};
  const isRebuilt = lesson.course.standings.some(({ id, changes }) => id === lesson.id && changes.length > 0);
  const { quiz = lesson.quiz, grade } = (!(isRebuilt && last?.grade.passed) && last) || {};
  const head = useRef<HTMLDivElement>(null);
  const action = useAction();
  useEffect(() => void (grade && head.current?.focus()), [grade]);

  async function hand(): Promise<void> {
    const short = quiz.find((question) => !isAnswered(question, choices[question.shown]));
    if (short) throw new Error(`Question ${quiz.indexOf(short) + 1} needs ${countOf(short.choose || 1, "answer")}.`);
    const answers = quiz.map((question) => answerOf(question, choices[question.shown]));
    try {
      setSitting({ choices, graded: { quiz, grade: await post(`${lesson.path}/quiz`, { answers }, Grade) } });
    } finally {
      await lesson.refresh();
    }
  }

  async function again(): Promise<void> {
    await lesson.refresh();
    setSitting(undefined);
    head.current?.focus();
  }

  return (
    <form class="page medium stack" onSubmit={submitted(() => action.run(hand))}>
      <div ref={head} tabIndex={-1} class={grade ? "card raised row spread" : undefined}>
        {grade ? (
          <>
            <div>
              <h2 class={grade.passed ? "pass" : "fail"}>{grade.passed ? "Quiz passed" : "Not passed yet"}</h2>
              <p class="muted">
                {grade.score} of {quiz.length} right
                {grade.passed ? ". These questions will come back for review." : `, and ${grade.needed} are needed.`}
              </p>
            </div>
            <div class="row">
              <button type="button" class={grade.passed ? "quiet" : "primary"} onClick={again}>
                Take it again
              </button>
              {grade.passed && <Onward lesson={lesson} from="quiz" />}
            </div>
          </>
        ) : (
          <p class="muted">
            {lesson.passMark} of {quiz.length} right is a pass. You see the answers after you give yours.
          </p>
        )}
      </div>
      {quiz.map((question, index) => (
        <QuestionCard
          key={question.shown}
          label={`Question ${index + 1} of ${quiz.length}`}
          question={question}
          given={choices[question.shown]}
          onGive={(choice) => setSitting({ choices: { ...choices, [question.shown]: choice } })}
          mark={grade?.marks.find((mark) => mark.question === question.id)}
        />
      ))}
      <ActionError of={action} />
      {!grade && (
        <div class="row">
          <button type="submit" class="primary" aria-busy={action.busy}>
            Check my answers
          </button>
        </div>
      )}
    </form>
  );
}
