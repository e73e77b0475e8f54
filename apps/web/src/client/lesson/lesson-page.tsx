import { LessonView } from "@coursewright/contracts";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { OpenCourse } from "../course/use-course.ts";
import type { Citations } from "../markdown/markdown.tsx";
import { get } from "../shell/gateway.ts";
import { hrefOf, type Part } from "../shell/route.ts";
import { Icon } from "../ui/icon.tsx";
import { InlineCode } from "../ui/inline-code.tsx";
import { Failure, Loading } from "../ui/states.tsx";
import { Title } from "../ui/title.tsx";
import { useLoad } from "../ui/use-load.ts";
import { ExercisePart } from "./exercise-part.tsx";
import { FactDialog } from "./fact-dialog.tsx";
import { LessonNotices } from "./lesson-notices.tsx";
import { type OpenLesson, partsOf } from "./open-lesson.ts";
import { QuizPart } from "./quiz-part.tsx";
import { ReadingPart } from "./reading-part.tsx";
import { ReportButton } from "./report-button.tsx";
import { Tutor } from "./tutor.tsx";
import { useRun } from "./use-run.ts";
import { useWork } from "./use-work.ts";

const NAMES = { read: ["book", "Read"], exercise: ["code", "Exercise"], quiz: ["list", "Quiz"] } as const;

export function LessonPage({ course, id, part }: { course: OpenCourse; id: string; part: Part }): VNode {
  const path = `${course.path}/lessons/${id}`;
  const state = course.view.lessons.find((lesson) => lesson.id === id)?.state;
  const { value, error, reload } = useLoad(() => get(path, LessonView), [state === "ready", course.stamp]);
  if (!value) return error ? <Failure error={error} onRetry={reload} /> : <Loading />;
  const refresh = async (): Promise<void> => void (await Promise.all([reload(), course.reload()]));
  return <Lesson lesson={{ ...value, course, path, refresh }} asked={part} />;
}

function Lesson({ lesson, asked }: { lesson: OpenLesson; asked: Part }): VNode {
  const { view, standings, builtHere } = lesson.course;
  const [cited, setCited] = useState(0);
  const [hasReported, setReported] = useState(false);
  const citations: Citations = { count: lesson.facts.length, onOpen: setCited };
  const index = view.lessons.findIndex(({ id }) => id === lesson.id);
  const standing = standings.find(({ id }) => id === lesson.id);
  const passed = { read: false, exercise: standing?.exercisePassed, quiz: standing?.quizPassed };
  const parts = partsOf(lesson);
  const part = parts.includes(asked) ? asked : "read";
  const work = useWork(lesson, part === "exercise");
  const runner = useRun(lesson, work);
  return (
    <>
      <div class="lesson-head">
        <div class="row spread">
          <div class="grow">
            <a class="back" href={hrefOf(view.id)}>
              <Icon name="back" />
              <span>
                <InlineCode text={view.outline?.title ?? ""} /> · Lesson {index + 1} of {view.lessons.length}
              </span>
            </a>
            <Title>{lesson.title}</Title>
          </div>
          <div class="row">
            {builtHere && view.sharedBy === null && <ReportButton lesson={lesson} onSent={() => setReported(true)} />}
            <Tutor lesson={lesson} work={work} />
          </div>
        </div>
        <nav class="tabs" aria-label="Parts of the lesson">
          {parts.map((each) => (
            <a key={each} href={hrefOf(view.id, lesson.id, each)} aria-current={each === part ? "page" : undefined}>
              <Icon name={NAMES[each][0]} /> {NAMES[each][1]}
              {passed[each] && <Icon name="check" label="passed" />}
            </a>
          ))}
        </nav>
      </div>
      <LessonNotices lesson={lesson} hasReported={hasReported} />
      {part === "read" && <ReadingPart lesson={lesson} citations={citations} />}
      {part === "exercise" && lesson.exercise && (
        <ExercisePart lesson={lesson} exercise={lesson.exercise} work={work} runner={runner} citations={citations} />
      )}
      {part === "quiz" && <QuizPart lesson={lesson} />}
      <FactDialog number={cited} fact={lesson.facts[cited - 1]} onClose={() => setCited(0)} />
    </>
  );
}
