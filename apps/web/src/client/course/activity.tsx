import type { CourseView, EventName, ProgressEvent } from "@coursewright/contracts";
import type { VNode } from "preact";

const SHOWN = 7;

const WORDS: Record<string, string | undefined> = {
  "course.requested": "Request received",
  "questions.asked": "Questions asked",
  "brief.ready": "Research began",
  "research.drafted": "Research went to review",
  "research.revise": "Research was sent back",
  "research.approved": "Research approved",
  "plan.written": "Trying the tools",
  "curriculum.drafted": "Outline went to review",
  "curriculum.revise": "Outline was sent back",
  "curriculum.approved": "Outline approved",
  "plan.changed": "A change was asked for",
  "plan.accepted": "Outline accepted",
  "lesson.drafted": "Drafted",
  "exercise.ran": "Code tested",
  "lesson.revise": "Sent back",
  "lesson.reported": "Reported",
  "lesson.approved": "Approved",
  "lesson.failed": "Failed",
  "course.economised": "Switched to cheaper models",
  "course.stopped": "Stopped",
  "course.paused": "Paused",
  "course.resumed": "Resumed",
  "course.failed": "The build failed",
  "course.ready": "The course is ready",
} satisfies Partial<Record<EventName, string>>;

export function Activity({ view, events }: { view: CourseView; events: ProgressEvent[] }): VNode {
  const latest = events.filter(({ name }) => WORDS[name]).slice(-SHOWN);
  return (
    <section class="card stack tight">
      <h2 class="eyebrow">Activity</h2>
      <ol class="activity">
        {latest.reverse().map(({ id, name, at, lessonId, checks }) => {
          const number = view.lessons.findIndex((lesson) => lesson.id === lessonId) + 1;
          return (
            <li key={id} class={/revise|failed|paused/.test(name) ? "setback" : undefined}>
              <span class="grow">
                {number > 0 ? `Lesson ${number}: ${WORDS[name]?.toLowerCase()}` : WORDS[name]}
                {checks.length > 0 && <span class="muted"> ({checks.join(", ").replaceAll("-", " ")})</span>}
              </span>
              <time class="muted" dateTime={at}>
                {new Date(at).toLocaleTimeString([], { timeStyle: "short" })}
              </time>
            </li>
          );
        })}
      </ol>
    </section>
  );
}
