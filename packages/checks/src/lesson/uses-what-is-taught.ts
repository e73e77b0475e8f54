import { exerciseOf, type Finding, lessonsOf } from "@coursewright/contracts";
import { gapSolutions } from "@coursewright/exercises/gaps";
import { blocking } from "../blocking.ts";
import type { LessonWork } from "./lesson-work.ts";

const NAME = /[A-Za-z_$][\w$]*/g;
/** A plain word such as `name` or `test` is too likely to mean something else. */
const DISTINCTIVE = /[a-z][A-Z]|[a-z]_[a-z]/;

const normal = (concept: string): string => concept.replaceAll("`", "").trim().toLowerCase();

/** By the plan's record of concepts: what the lesson says it uses, and the code names that its gaps need, are taught by now. */
export function usesWhatIsTaught({ assignment: { plan, planned }, lesson }: LessonWork): Finding[] {
  const all = lessonsOf(plan);
  const count = all.findIndex(({ id }) => id === planned.id) + 1;
  const [taught, later] = [all.slice(0, count), all.slice(count)].map((lessons) =>
    lessons.flatMap(({ teaches }) => teaches),
  );
  const untaught = lesson.uses.filter((concept) => !taught?.some((each) => normal(each) === normal(concept)));

  const shown = lesson.steps.flatMap(({ idea, example, task }) => [idea, example?.code, task]);
  const known = new Set([...(taught ?? []), ...shown].join(" ").match(NAME));
  const isEarly = (name: string): boolean => DISTINCTIVE.test(name) && !known.has(name) && ahead.has(name);
  const ahead = new Set(later?.join(" ").match(NAME));
  const exercise = exerciseOf(lesson);
  const early = (exercise ? gapSolutions(exercise) : []).flatMap(({ name: gap, code }) =>
    [...new Set(code.match(NAME))].filter(isEarly).map((name) => ({ gap, name })),
  );
  return [
    ...untaught.map((concept) =>
      blocking(
        "lesson",
        "concept-not-taught",
        "lesson",
        `It uses "${concept}", which no lesson so far teaches by that name.`,
      ),
    ),
    ...early.map(({ gap, name }) =>
      blocking("lesson", "needs-a-later-lesson", gap, `Its gap needs \`${name}\`, which only a later lesson teaches.`),
    ),
  ];
}
