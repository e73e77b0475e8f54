import type { VNode } from "preact";
import { hrefOf, type Part } from "../shell/route.ts";
import { Icon } from "../ui/icon.tsx";
import { isInSteps, type OpenLesson, partsOf, wholeIdOf } from "./open-lesson.ts";

/** The way on from a part: the lesson's next part, an exercise that was skipped, the next lesson, or the course. */
export function Onward({ lesson, from }: { lesson: OpenLesson; from: Part }): VNode {
  const { view, standings } = lesson.course;
  const id = wholeIdOf(lesson);
  const index = standings.findIndex((each) => each.id === id);
  const { exercisePassed, quizPassed, done } = standings[index] ?? {};
  const parts = partsOf(lesson).filter((each) => each !== "read");
  const following = id === lesson.id ? parts[from === "read" ? 0 : parts.indexOf(from) + 1] : undefined;
  const isTestingOut = lesson.id.endsWith("-r0");
  const part =
    following ??
    (isTestingOut && quizPassed === false
      ? "quiz"
      : from === "quiz" && exercisePassed === false && !done && "exercise");
  const next = standings.slice(index + 1).find(({ open }) => open);
  const [href, words] = part
    ? [
        hrefOf(view.id, id, part),
        part === "quiz" ? "Take the quiz" : isInSteps(lesson) ? "Do the steps" : "Do the exercise",
      ]
    : id !== lesson.id && !isTestingOut
      ? ["#/", "Back to today"]
      : next
        ? [hrefOf(view.id, next.id), "Next lesson"]
        : [hrefOf(view.id), "Back to the course"];
  return (
    <a class="button primary" href={href}>
      {words} <Icon name="next" />
    </a>
  );
}
