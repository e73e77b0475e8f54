import { LessonView } from "@coursewright/contracts";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { OpenCourse } from "../course/use-course.ts";
import type { Citations } from "../markdown/markdown.tsx";
import { get } from "../shell/gateway.ts";
import { hrefOf, type Part } from "../shell/route.ts";
import { SkipButton } from "../study/skip-button.tsx";
import { Icon } from "../ui/icon.tsx";
import { InlineCode } from "../ui/inline-code.tsx";
import { Failure, Loading } from "../ui/states.tsx";
import { Title } from "../ui/title.tsx";
import { useLoad } from "../ui/use-load.ts";
import { ExercisePart } from "./exercise-part.tsx";
import { FactDialog } from "./fact-dialog.tsx";
import { LessonNotices } from "./lesson-notices.tsx";
import { isInSteps, type OpenLesson, partsOf, wholeIdOf } from "./open-lesson.ts";
import { QuizPart } from "./quiz-part.tsx";
import { ReadingPart } from "./reading-part.tsx";
import { ReportButton } from "./report-button.tsx";
import { Tutor } from "./tutor.tsx";
import { useRun } from "./use-run.ts";
import { useWork } from "./use-work.ts";

const ICONS = { read: "book", exercise: "code", quiz: "list" } as const;

export function LessonPage({ course, id, part }: { course: OpenCourse; id: string; part: Part | undefined }): VNode {
  const path = `${course.path}/lessons/${id}`;
  const state = course.view.lessons.find((lesson) => lesson.id === id)?.state;
  const { value, error, reload } = useLoad(() => get(path, LessonView), [state === "ready", course.stamp]);
  if (!value) return error ? <Failure error={error} onRetry={reload} /> : <Loading />;
  const refresh = async (): Promise<void> => void (await Promise.all([reload(), course.reload()]));
  return <Lesson lesson={{ ...value, course, path, refresh }} asked={part} />;
}

function Lesson({ lesson, asked }: { lesson: OpenLesson; asked: Part | undefined }): VNode {
  const { view, standings, builtHere } = lesson.course;
  const [cited, setCited] = useState(0);
  const [hasReported, setReported] = useState(false);
  const citations: Citations = { count: lesson.facts.length, onOpen: setCited };
  const index = view.lessons.findIndex(({ id }) => id === wholeIdOf(lesson));
  const isDrill = wholeIdOf(lesson) !== lesson.id;
  const standing = standings.find(({ id }) => id === lesson.id);
  const passed = { read: false, exercise: standing?.exercisePassed, quiz: standing?.quizPassed };
  const parts = partsOf(lesson);
  const part = parts.find((each) => each === asked) ?? parts[0];
  const names = {
    read: isInSteps(lesson) ? "Whole lesson" : "Read",
    exercise: isInSteps(lesson) ? "Steps" : "Exercise",
    quiz: "Quiz",
  };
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
            {!isDrill && <SkipButton lesson={lesson} />}
            {!isDrill && builtHere && view.sharedBy === null && (
              <ReportButton lesson={lesson} onSent={() => setReported(true)} />
            )}
            <Tutor lesson={lesson} work={work} />
          </div>
        </div>
        <nav class="tabs" aria-label="Parts of the lesson">
          {parts.map((each) => (
            <a key={each} href={hrefOf(view.id, lesson.id, each)} aria-current={each === part ? "page" : undefined}>
              <Icon name={ICONS[each]} /> {isDrill ? "One step, in a scratch copy" : names[each]}
              {passed[each] && <Icon name="check" label="passed" />}
            </a>
          ))}
        </nav>
      </div>
      {!isDrill && <LessonNotices lesson={lesson} hasReported={hasReported} />}
      {part === "read" && <ReadingPart lesson={lesson} citations={citations} />}
      {part === "exercise" && lesson.exercise && (
        <ExercisePart lesson={lesson} exercise={lesson.exercise} work={work} runner={runner} citations={citations} />
      )}
      {part === "quiz" && <QuizPart lesson={lesson} />}
      <FactDialog number={cited} fact={lesson.facts[cited - 1]} onClose={() => setCited(0)} />
    </>
  );
}
