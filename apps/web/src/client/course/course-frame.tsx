import type { VNode } from "preact";
import { LessonPage } from "../lesson/lesson-page.tsx";
import { ReviewPage } from "../lesson/review-page.tsx";
import type { Route } from "../shell/route.ts";
import { ExamPage } from "../study/exam-page.tsx";
import { Failure, Loading, Notice } from "../ui/states.tsx";
import { CoursePage } from "./course-page.tsx";
import { useCourse } from "./use-course.ts";

export function CourseFrame({ route }: { route: Exclude<Route, { page: "home" }> }): VNode {
  const { value: course, error, reload, isGone } = useCourse(route.course);
  if (isGone) {
    const owner = course?.view.sharedBy;
    return (
      <div class="page narrow stack">
        <Notice tone="warn">
          {owner
            ? `${owner} no longer shares this course with you, or has deleted it.`
            : "This course was deleted, or is not shared with you."}
        </Notice>
        <a href="#/">Your courses</a>
      </div>
    );
  }
  if (!course) return error ? <Failure error={error} onRetry={reload} /> : <Loading />;
  if (route.page === "lesson")
    return <LessonPage key={route.lesson} course={course} id={route.lesson} part={route.part} />;
  if (route.page === "exam") return <ExamPage course={course} />;
  return route.page === "review" ? <ReviewPage course={course} /> : <CoursePage course={course} />;
}
