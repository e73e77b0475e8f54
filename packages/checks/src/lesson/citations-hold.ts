import { type Finding, questionId } from "@coursewright/contracts";
import { bareIds, citedIds } from "@coursewright/course/markdown";
import { blocking } from "../blocking.ts";
import { helpOf, type LessonWork, stepsOf } from "./lesson-work.ts";

/** Each step cites its facts, every citation is a claim of this lesson, and no id shows where nothing links it. */
export function citationsHold({ assignment, lesson }: LessonWork): Finding[] {
  const claims = new Set(assignment.claims.map(({ id }) => id));
  const ours = new Set([...claims, ...assignment.objectives.map(({ id }) => id)]);
  const parts = [
    ...stepsOf(lesson).flatMap((step) => [
      { part: step.id, mayCite: true, texts: [step.idea, step.task] },
      {
        part: step.id,
        mayCite: false,
        texts: [step.title, ...helpOf(step), ...("checklist" in step.work ? step.work.checklist : [])],
      },
    ]),
    ...lesson.quiz.map((question, index) => ({
      part: questionId(index),
      mayCite: false,
      texts: [question.stem, ...question.right, ...question.wrong, question.explanation],
    })),
  ];

  const findings = parts.flatMap(({ part, mayCite, texts }) => {
    const cited = texts.flatMap(citedIds);
    const unknown = mayCite ? cited.filter((id) => !claims.has(id)) : [];
    const raw = [
      ...(mayCite ? [] : cited),
      ...texts.flatMap(bareIds).filter((id) => ours.has(id) || id.startsWith("p")),
    ];
    const found = (check: string, ids: string[], detail: string): Finding[] =>
      ids.length === 0
        ? []
        : [blocking("lesson", check, part, `${detail}: ${[...new Set(ids)].map((id) => `[${id}]`).join(" ")}`)];
    return [
      ...found("unknown-citation", unknown, "It cites what is not a claim of this lesson"),
      ...found("raw-id", raw, "It shows the learner an internal id"),
    ];
  });
  const uncited = stepsOf(lesson).filter(({ idea }) => !citedIds(idea).some((id) => claims.has(id)));
  return [
    ...findings,
    ...uncited.map(({ id }) => blocking("lesson", "no-citation", id, "Its idea cites none of the claims.")),
  ];
}
