import { countOf, Shelf } from "@coursewright/contracts";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { StatusBadge } from "../course/status-badge.tsx";
import { get } from "../shell/gateway.ts";
import { hrefOf } from "../shell/route.ts";
import { Icon } from "../ui/icon.tsx";
import { InlineCode } from "../ui/inline-code.tsx";
import { Empty, Failure, Loading } from "../ui/states.tsx";
import { useLoad } from "../ui/use-load.ts";
import { usePoll } from "../ui/use-poll.ts";

export function CourseList(): VNode {
  return (
    <section class="stack">
      <h2>Your courses</h2>
      <CoursesAfter after={null} />
    </section>
  );
}

function detailsOf({ lessons, done, sharedBy }: Shelf["courses"][number]): string {
  const parts = [lessons > 0 && `${done} of ${countOf(lessons, "lesson")} done`, sharedBy && `Shared by ${sharedBy}`];
  return parts.filter(Boolean).join(" · ");
}

function CoursesAfter({ after }: { after: string | null }): VNode {
  const { value, error, reload } = useLoad(
    () => get(`/shelf?limit=20${after ? `&after=${after}` : ""}`, Shelf),
    [after],
  );
  const [wantsMore, setWantsMore] = useState(false);
  usePoll(reload, 3000);
  if (!value) return error ? <Failure error={error} onRetry={reload} /> : <Loading />;
  if (value.courses.length === 0)
    return <Empty title="No courses yet">The first one that you build will be here.</Empty>;
  return (
    <>
      <ul class="rows card">
        {value.courses.map((course) => (
          <li key={course.id}>
            <a class="entry" href={hrefOf(course.id)}>
              <span class="mark">
                <Icon name="book" />
              </span>
              <span class="grow">
                <strong class="clamp">
                  <InlineCode text={course.title ?? course.request} />
                </strong>
                <span class="muted small">{detailsOf(course)}</span>
              </span>
              <StatusBadge course={course} failed={course.failed} />
            </a>
          </li>
        ))}
      </ul>
      {value.next && wantsMore && <CoursesAfter after={value.next} />}
      {value.next && !wantsMore && (
        <button type="button" onClick={() => setWantsMore(true)}>
          Show older courses
        </button>
      )}
    </>
  );
}
