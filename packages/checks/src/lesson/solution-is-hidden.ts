import { exerciseOf, type Finding } from "@coursewright/contracts";
import { blocking } from "../blocking.ts";
import { helpOf, type LessonWork, stepsOf } from "./lesson-work.ts";
import { quotesSolution } from "./quotes-solution.ts";

const STRING = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`/g;

/** Nothing that the learner sees before they ask for a step's solution holds it. */
export function solutionIsHidden({ lesson }: LessonWork): Finding[] {
  const exercise = exerciseOf(lesson);
  if (!exercise) return [];
  const shown = (part: string, what: string, gaps: string[]): Finding[] =>
    gaps.length === 0
      ? []
      : [
          blocking(
            "lesson",
            "solution-is-shown",
            part,
            `${what} holds the code of the gap ${[...new Set(gaps)].join(", and of ")}.`,
          ),
        ];
  const inSteps = stepsOf(lesson).flatMap((step) => {
    const places = {
      "Its idea": [step.idea],
      "Its example": [step.example?.code ?? ""],
      "Its task": [step.task],
      "A hint or a mistake": helpOf(step),
    };
    const open = (text: string): string[] => quotesSolution(text, exercise).filter((gap) => gap >= step.id);
    return [
      ...Object.entries(places).flatMap(([what, texts]) => shown(step.id, what, texts.flatMap(open))),
      ...(step.hints[0]?.includes("```")
        ? [blocking("lesson", "first-hint-is-code", step.id, "The first hint shows code, and must be a nudge.")]
        : []),
    ];
  });
  // A check that is done by hand is never shown, and may have to run the very commands.
  const isShown = lesson.steps.every(({ work }) => work.kind !== "do");
  const messages = isShown ? exercise.tests.flatMap(({ content }) => content.match(STRING) ?? []) : [];
  const inTests = new Set(messages.flatMap((text) => quotesSolution(text, exercise)));
  return [...inSteps, ...[...inTests].flatMap((gap) => shown(gap, "A test's message", [gap]))];
}
