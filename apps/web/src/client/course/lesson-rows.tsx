import type { VNode } from "preact";
import { inPageWords } from "../shell/page-words.ts";
import { hrefOf } from "../shell/route.ts";
import { Icon } from "../ui/icon.tsx";
import { InlineCode } from "../ui/inline-code.tsx";
import { Empty } from "../ui/states.tsx";
import type { OpenCourse } from "./use-course.ts";

const STATES: Record<string, string> = {
  queued: "Waits its turn",
  writing: "Being written",
  researching: "More research",
  running: "Being tested",
  reviewing: "In review",
  repairing: "Being repaired",
  failed: "Failed",
};

export function LessonRows({ course }: { course: OpenCourse }): VNode {
  const { outline } = course.view;
  if (!outline)
    return <Empty title="No outline yet">It follows the research. No lesson is paid for until you accept it.</Empty>;
  return (
    <>
      {outline.units.map((unit) => (
        <div key={unit.id} class="stack tight">
          <h3 class="eyebrow">
            <InlineCode text={unit.title} />
          </h3>
          <ol class="rows card">
            {unit.lessons.map(({ id, summary }) => (
              <LessonRow key={id} course={course} id={id} summary={summary} />
            ))}
          </ol>
        </div>
      ))}
    </>
  );
}

function LessonRow({
  course: { view, standings },
  id,
  summary,
}: {
  course: OpenCourse;
  id: string;
  summary: string;
}): VNode {
  const index = view.lessons.findIndex((lesson) => lesson.id === id);
  const { title = "", state = "", problems = [] } = view.lessons[index] ?? {};
  const standing = standings.find((lesson) => lesson.id === id);
  const isDone = standing?.done === true;
  const content = (
    <>
      <span class={isDone ? "mark done" : "mark"}>{isDone ? <Icon name="check" label="Done" /> : index + 1}</span>
      <span class="grow">
        <strong>
          <InlineCode text={title} />
        </strong>
        <span class="muted small">
          <InlineCode text={state === "failed" ? inPageWords(problems[0] ?? summary) : summary} />
        </span>
      </span>
      {STATES[state] && <span class={state === "failed" ? "badge bad" : "badge info"}>{STATES[state]}</span>}
      {state === "ready" && problems.length > 0 && <span class="badge warn">Has problems</span>}
      {standing && standing.changes.length > 0 && <span class="badge warn">Changed</span>}
      {standing?.skipped && <span class="badge">Skipped</span>}
      {standing?.testedOut && <span class="badge good">Tested out</span>}
      {standing?.open && <Icon name="next" />}
    </>
  );
  return (
    <li>
      {standing?.open ? (
        <a class="entry" href={hrefOf(view.id, id)}>
          {content}
        </a>
      ) : (
        <div class="entry">{content}</div>
      )}
    </li>
  );
}
