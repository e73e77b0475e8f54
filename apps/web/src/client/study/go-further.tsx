import type { VNode } from "preact";
import { download } from "../course/download.ts";
import type { OpenCourse } from "../course/use-course.ts";
import { hrefOf } from "../shell/route.ts";
import { ActionError } from "../ui/states.tsx";
import { useAction } from "../ui/use-action.ts";
import { HaveWritten } from "./have-written.tsx";

export function GoFurther({ course }: { course: OpenCourse }): VNode {
  const { view, path, builtHere, current, further } = course;
  const action = useAction();
  return (
    <section class="stack">
      <h2>Go further</h2>
      <div class="row">
        <a class="button" href={hrefOf(view.id, "exam")}>
          Take a mock exam
        </a>
        <button type="button" onClick={() => action.run(() => download(`${path}/anki`))}>
          Export for Anki
        </button>
        {builtHere && (
          <HaveWritten course={course} wish={{ topic: "" }}>
            Add a lesson
          </HaveWritten>
        )}
      </div>
      <ActionError of={action} />
      {builtHere && current === null && further.length > 0 && (
        <div class="row">
          <span class="muted">Its docs have more on</span>
          {further.map((topic) => (
            <HaveWritten key={topic} course={course} wish={{ topic }}>
              {topic}
            </HaveWritten>
          ))}
        </div>
      )}
    </section>
  );
}
