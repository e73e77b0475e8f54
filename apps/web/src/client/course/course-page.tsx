import { countOf, whatOwnerSees } from "@coursewright/contracts";
import type { VNode } from "preact";
import { inPageWords } from "../shell/page-words.ts";
import { hrefOf } from "../shell/route.ts";
import { GoFurther } from "../study/go-further.tsx";
import { Icon } from "../ui/icon.tsx";
import { InlineCode } from "../ui/inline-code.tsx";
import { ActionError, Notice } from "../ui/states.tsx";
import { Title } from "../ui/title.tsx";
import { useAction } from "../ui/use-action.ts";
import { Activity } from "./activity.tsx";
import { DeleteCourse } from "./delete-course.tsx";
import { download } from "./download.ts";
import { LessonRows } from "./lesson-rows.tsx";
import { OutlineDecision } from "./outline-decision.tsx";
import { Pipeline } from "./pipeline.tsx";
import { Questions } from "./questions.tsx";
import { Refresh } from "./refresh.tsx";
import { Spend } from "./spend.tsx";
import { StatusBadge } from "./status-badge.tsx";
import { Team } from "./team.tsx";
import type { OpenCourse } from "./use-course.ts";
import { useEvents } from "./use-events.ts";
import { WaysOn } from "./ways-on.tsx";

export function CoursePage({ course }: { course: OpenCourse }): VNode {
  const { view, standings } = course;
  const due = course.due.length + course.redo.length;
  const events = useEvents(course);
  const action = useAction();
  const next = standings.find(({ id, open }) => open && id === course.current);
  const done = standings.filter((lesson) => lesson.done).length;
  const isHalted = view.status === "paused" || view.status === "failed";
  const failed = view.lessons.filter(({ state }) => state === "failed").length;
  const hasFailedLesson = view.status === "ready" && failed > 0;
  const isOwner = view.sharedBy === null;
  const waitsFor = isOwner && view.status === "waiting" ? view.stage : undefined;
  const pipeline = <Pipeline view={view} events={events} />;
  return (
    <div class="page stack loose">
      <div class="stack">
        <div class="row">
          <a class="back" href="#/">
            <Icon name="back" /> Your courses
          </a>
          <span role="status">
            <StatusBadge course={view} failed={failed} isHeldUp={view.trouble !== null} />
          </span>
        </div>
        <Title>{view.outline?.title ?? view.subject ?? "A new course"}</Title>
        <p class="lead">{view.outline ? <InlineCode text={view.outline.summary} /> : view.request}</p>
        <div class="row">
          {next && (
            <a class="button primary" href={hrefOf(view.id, next.id)}>
              {done > 0 ? "Continue with" : "Start"} lesson {standings.indexOf(next) + 1} <Icon name="next" />
            </a>
          )}
          {course.nextReview !== null && (
            <a class="button" href={hrefOf(view.id, "review")}>
              <Icon name="repeat" /> Review {due > 0 && <span class="badge warn">{due} due</span>}
            </a>
          )}
          {course.builtHere && standings.some(({ open }) => open) && (
            <button type="button" onClick={() => action.run(() => download(`${course.path}/archive?folder=true`))}>
              <Icon name="download" /> Download
            </button>
          )}
          {isOwner && view.status === "building" && (
            <button type="button" onClick={() => action.run(() => course.steer("stop"))}>
              Stop building
            </button>
          )}
          {isOwner && (isHalted || hasFailedLesson) && (
            <button type="button" onClick={() => action.run(() => course.steer("resume"))}>
              {view.status === "paused" ? "Resume" : "Try again"}
            </button>
          )}
          {isOwner && <DeleteCourse course={course} />}
        </div>
        <ActionError of={action} />
        {view.sharedBy !== null && <Notice tone="info">{whatOwnerSees(view.sharedBy)}</Notice>}
        {isHalted && <Notice tone={view.status === "failed" ? "bad" : "warn"}>{inPageWords(view.reason ?? "")}</Notice>}
        {view.installing && <Notice tone="info">{view.installing}</Notice>}
        {view.trouble && <Notice tone="warn">{inPageWords(view.trouble)}</Notice>}
        {view.economised && <Notice tone="info">{inPageWords(view.economised)}</Notice>}
        {isOwner && (isHalted || hasFailedLesson) && <WaysOn course={course} />}
        {done > 0 && course.current === null && <Finished course={course} />}
        {course.folder && (
          <p class="muted small">
            Your files are in <code>{course.folder}</code>, where your own editor and terminal see them too.
          </p>
        )}
      </div>
      {!waitsFor && view.status !== "ready" && pipeline}
      <div class="columns">
        <div class="stack loose">
          {waitsFor === "questions" && <Questions course={course} />}
          {waitsFor === "outline" && <OutlineDecision course={course} />}
          {!waitsFor && (
            <section class="stack">
              <div class="row spread">
                <h2>Lessons</h2>
                {standings.length > 0 && (
                  <span class="muted small">
                    {done} of {countOf(standings.length, "lesson")} done
                  </span>
                )}
              </div>
              <LessonRows course={course} />
            </section>
          )}
          {standings.some(({ open }) => open) && <GoFurther course={course} />}
          {isOwner && !waitsFor && course.builtHere && <Team course={course} />}
          {isOwner && standings.length > 0 && course.builtHere && view.engine !== "replay" && (
            <Refresh course={course} />
          )}
        </div>
        <div class="stack">
          {isOwner && <Spend course={course} />}
          <Activity view={view} events={events} />
        </div>
      </div>
      {(waitsFor || view.status === "ready") && pipeline}
    </div>
  );
}

function Finished({ course: { due, nextReview, folder, standings } }: { course: OpenCourse }): VNode {
  const day = nextReview && new Date(nextReview).toLocaleDateString([], { dateStyle: "full" });
  return (
    <Notice tone="good">
      <strong>
        You have finished every lesson{standings.every(({ open }) => open) ? "" : " that could be written"}
        {standings.some(({ skipped }) => skipped) && ", apart from what you skipped"}.
      </strong>{" "}
      {due.length > 0 ? "Review what is due, to keep it fresh." : day && `Come back on ${day} for your next review.`}{" "}
      {folder ? "Your answers are in its folder" : "The download has your answers"}, to build on. Or{" "}
      <a href="#/">start another course</a>.
    </Notice>
  );
}
