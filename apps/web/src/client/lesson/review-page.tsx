import { Grade, LessonView, type Mark } from "@coursewright/contracts";
import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { OpenCourse } from "../course/use-course.ts";
import { get, post } from "../shell/gateway.ts";
import { hrefOf } from "../shell/route.ts";
import { Icon } from "../ui/icon.tsx";
import { ActionError, Empty, Failure, Loading } from "../ui/states.tsx";
import { submitted } from "../ui/submitted.ts";
import { Title } from "../ui/title.tsx";
import { useAction } from "../ui/use-action.ts";
import { useLoad } from "../ui/use-load.ts";
import { answerOf, type Given, QuestionCard } from "./question-card.tsx";

export function ReviewPage({ course }: { course: OpenCourse }): VNode {
  // The sitting is fixed at its start, so that a question stays on the page once it is answered.
  const [sitting] = useState(course.due);
  const [done, setDone] = useState(0);
  const current = sitting[done];
  const next = course.nextReview && new Date(course.nextReview).toLocaleDateString([], { dateStyle: "full" });
  return (
    <div class="page medium stack">
      <a class="back" href={hrefOf(course.view.id)}>
        <Icon name="back" /> Back to the course
      </a>
      <Title>Review</Title>
      {sitting.length > 0 && <progress aria-label="Questions reviewed" value={done} max={sitting.length} />}
      {current ? (
        <DueQuestion
          key={done}
          course={course}
          due={current}
          label={`Question ${done + 1} of ${sitting.length}`}
          onNext={() => setDone(done + 1)}
        />
      ) : course.redo.length > 0 ? (
        <Redo course={course} />
      ) : (
        <Empty title={done > 0 ? "That is all for today" : "Nothing is due"}>
          {next ? `The next question comes back on ${next}.` : "Questions come back here after you take a quiz."}
        </Empty>
      )}
    </div>
  );
}

function Redo({ course: { view, redo } }: { course: OpenCourse }): VNode {
  return (
    <>
      <p>These steps took help, so they are to do again, each in a scratch copy.</p>
      <div class="rows card">
        {redo.map(({ lesson, drill, step }) => (
          <a key={drill} class="entry" href={hrefOf(view.id, drill)}>
            Lesson {view.lessons.findIndex(({ id }) => id === lesson) + 1}, step {step}
          </a>
        ))}
      </div>
    </>
  );
}

interface Props {
  course: OpenCourse;
  due: OpenCourse["due"][number];
  label: string;
  onNext(): void;
}

function DueQuestion({ course, due, label, onNext }: Props): VNode {
  const path = `${course.path}/lessons/${due.lesson}`;
  const { value, error, reload } = useLoad(() => get(path, LessonView), []);
  const [given, setGiven] = useState<Given>();
  const [mark, setMark] = useState<Mark>();
  const form = useRef<HTMLFormElement>(null);
  const action = useAction();
  useEffect(() => form.current?.focus({ preventScroll: true }), [value]);
  const question = value?.quiz.find(({ id }) => id === due.question);
  if (!value) return error ? <Failure error={error} onRetry={reload} /> : <Loading />;

  async function answer(): Promise<void> {
    const { marks } = await post(
      `${path}/quiz`,
      { kind: "review", answers: [question && answerOf(question, given)] },
      Grade,
    ).catch(async (error: unknown) => {
      await reload();
      throw error;
    });
    await course.reload();
    setMark(marks[0]);
  }

  const isOver = mark !== undefined || !question;
  return (
    <form ref={form} tabIndex={-1} class="stack" onSubmit={submitted(() => (isOver ? onNext() : action.run(answer)))}>
      {question ? (
        <QuestionCard label={label} question={question} given={given} onGive={setGiven} mark={mark} />
      ) : (
        <Empty title="This question is gone">Its lesson was rewritten.</Empty>
      )}
      <ActionError of={action} />
      <div class="row">
        <button type="submit" class="primary" aria-busy={action.busy}>
          {isOver ? "Go on" : "Check my answer"}
        </button>
        <a href={hrefOf(course.view.id, due.lesson, "read")}>Read the lesson again</a>
      </div>
    </form>
  );
}
