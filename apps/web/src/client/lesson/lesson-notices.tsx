import type { ComponentChildren, VNode } from "preact";
import { inPageWords } from "../shell/page-words.ts";
import { hrefOf } from "../shell/route.ts";
import { HaveWritten } from "../study/have-written.tsx";
import { Notice } from "../ui/states.tsx";
import type { OpenLesson } from "./open-lesson.ts";

function Banner({ tone, children }: { tone: "info" | "good" | "warn"; children: ComponentChildren }): VNode {
  return (
    <div class="offline">
      <Notice tone={tone}>{children}</Notice>
    </div>
  );
}

/** What is being done to a lesson, what came of the learner's report, and what a rebuild means for their progress. */
export function LessonNotices({ lesson, hasReported }: { lesson: OpenLesson; hasReported: boolean }): VNode {
  const { view, standings } = lesson.course;
  const { state, revision } = view.lessons.find(({ id }) => id === lesson.id) ?? {};
  const isSettled = state === "ready" || state === "failed";
  const isHalted = view.status === "paused" || view.status === "failed";
  return (
    <>
      {!isSettled && !isHalted && (
        <Banner tone="info">This lesson is being looked at again. Your work stays as it is.</Banner>
      )}
      {!isSettled && isHalted && (
        <Banner tone="warn">
          The repair of this lesson has stopped. <a href={hrefOf(view.id)}>See why</a>
        </Banner>
      )}
      {isSettled && hasReported && revision?.outcome === "revised" && (
        <Banner tone="good">The lesson was revised after your report.</Banner>
      )}
      {isSettled && hasReported && revision?.topic && (
        <Banner tone="info">
          That asks for a new lesson, so this one stays as it is.{" "}
          <HaveWritten course={lesson.course} wish={{ topic: revision.topic }}>
            Add it
          </HaveWritten>
        </Banner>
      )}
      {isSettled && hasReported && revision?.outcome !== "revised" && !revision?.topic && (
        <Banner tone="warn">
          The lesson could not be repaired, and stays as it was. {revision?.reason && inPageWords(revision.reason)}
        </Banner>
      )}
      {standings
        .find(({ id }) => id === lesson.id)
        ?.changes.map((change) => (
          <Banner key={change} tone="warn">
            {change}
          </Banner>
        ))}
    </>
  );
}
