import { CoursePage } from "@coursewright/contracts";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { StatusBadge } from "../course/status-badge.tsx";
import { get } from "../shell/gateway.ts";
import { hrefOf } from "../shell/route.ts";
import { Icon } from "../ui/icon.tsx";
import { Empty, Failure, Loading } from "../ui/states.tsx";
import { useLoad } from "../ui/use-load.ts";

export function CourseList(): VNode {
  return (
    <section class="stack">
      <h2>Your courses</h2>
      <CoursesAfter after={null} />
    </section>
  );
}

function CoursesAfter({ after }: { after: string | null }): VNode {
  const { value, error, reload } = useLoad(
    () => get(`/courses?limit=20${after ? `&after=${after}` : ""}`, CoursePage),
    [],
  );
  const [wantsMore, setWantsMore] = useState(false);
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
                <strong class="clamp">{course.request}</strong>
                {course.sharedBy !== null && <span class="muted small">Shared by {course.sharedBy}</span>}
              </span>
              <StatusBadge course={course} />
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
