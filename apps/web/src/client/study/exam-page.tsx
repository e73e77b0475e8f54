import { ExamPaper, ExamResult } from "@coursewright/contracts";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { z } from "zod";
import type { OpenCourse } from "../course/use-course.ts";
import { answerOf, Given, isAnswered, QuestionCard } from "../lesson/question-card.tsx";
import { post } from "../shell/gateway.ts";
import { hrefOf } from "../shell/route.ts";
import { Icon } from "../ui/icon.tsx";
import { InlineCode } from "../ui/inline-code.tsx";
import { ActionError } from "../ui/states.tsx";
import { Title } from "../ui/title.tsx";
import { useAction } from "../ui/use-action.ts";
import { usePoll } from "../ui/use-poll.ts";
import { useRemembered } from "../ui/use-remembered.ts";
import { HaveWritten } from "./have-written.tsx";

/** `endsAt` is by this browser's clock, which may not be the server's. */
const Sitting = z.object({
  paper: ExamPaper,
  endsAt: z.number(),
  given: z.record(z.string(), Given),
  result: ExamResult.optional(),
});

function Score({ course, result: { score, of, parts } }: { course: OpenCourse; result: ExamResult }): VNode {
  return (
    <section class="stack">
      <h2>
        {score} of {of} right
      </h2>
      <ul class="rows card">
        {parts.map(({ title, practise, ...part }) => (
          <li key={title} class="entry">
            <strong>
              {part.score} of {part.of}
            </strong>
            <span class="grow">
              <InlineCode text={title} />
            </span>
            {practise && <a href={hrefOf(course.view.id, practise, "read")}>Read it again</a>}
            {practise && course.builtHere && (
              <HaveWritten course={course} wish={{ practise }}>
                Practise
              </HaveWritten>
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}

export function ExamPage({ course }: { course: OpenCourse }): VNode {
  const [sitting, setSitting] = useRemembered(`exam ${course.view.id}`, Sitting);
  const [now, setNow] = useState(Date.now());
  const action = useAction();
  usePoll(async () => setNow(Date.now()), 1000);
  const isOpen = sitting !== undefined && !sitting.result;
  const isUp = isOpen && now >= sitting.endsAt;

  async function begin(): Promise<void> {
    const paper = await post(`${course.path}/exams`, {}, ExamPaper);
    setSitting({ paper, endsAt: Date.now() + paper.minutes * 60_000, given: {} });
    setNow(Date.now());
  }
  async function handIn(): Promise<void> {
    if (!sitting) return;
    const { paper, given } = sitting;
    const answers = paper.questions
      .filter((each) => isAnswered(each, given[each.id]))
      .map((each) => answerOf(each, given[each.id]));
    setSitting({ ...sitting, result: await post(`${course.path}/exams/${paper.id}`, { answers }, ExamResult) });
    scrollTo(0, 0);
  }
  useEffect(() => void (isUp && action.run(handIn)), [isUp]);

  return (
    <div class="page medium stack">
      <a class="back" href={hrefOf(course.view.id)}>
        <Icon name="back" /> Back to the course
      </a>
      <Title>Mock exam</Title>
      {sitting?.result && <Score course={course} result={sitting.result} />}
      <ActionError of={action} />
      {(!isOpen || action.error) && (
        <div class="row">
          <button type="button" class="primary" aria-busy={action.busy} onClick={() => action.run(begin)}>
            {sitting ? "Begin another" : "Begin"}
          </button>
          <span class="muted">A question gets 90 seconds, and the answers come at the end.</span>
        </div>
      )}
      {isOpen && (
        <div class="card raised row spread clock">
          <strong role="timer">{Math.max(0, Math.ceil((sitting.endsAt - now) / 60_000))} min left</strong>
          <button type="button" class="primary" aria-busy={action.busy} onClick={() => action.run(handIn)}>
            Hand it in
          </button>
        </div>
      )}
      {sitting?.paper.questions.map((question, index, all) => (
        <QuestionCard
          key={question.shown}
          label={`Question ${index + 1} of ${all.length}`}
          question={question}
          given={sitting.given[question.id]}
          onGive={(given) => setSitting({ ...sitting, given: { ...sitting.given, [question.id]: given } })}
          mark={sitting.result?.marks.find((mark) => mark.question === question.id)}
        />
      ))}
    </div>
  );
}
