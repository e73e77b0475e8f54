import { examBlueprint, exerciseOf, type Finding, questionId, questionsEach } from "@coursewright/contracts";
import { blocking } from "../blocking.ts";
import { type LessonWork, stepsOf } from "./lesson-work.ts";

/** Each objective is practised in a step, and has questions enough for a retake and a review. */
export function objectivesAreProved({ assignment: { objectives, plan, planned }, lesson }: LessonWork): Finding[] {
  const findings: Finding[] = [];
  const fault = (check: string, part: string, detail: string): number =>
    findings.push(blocking("lesson", check, part, detail));
  const countOn = (ids: string[]): number => lesson.quiz.filter(({ objective }) => ids.includes(objective)).length;
  for (const [index, { objective }] of lesson.quiz.entries()) {
    if (!objectives.some(({ id }) => id === objective))
      fault("unknown-objective", questionId(index), "It names an objective that is not one of this lesson's.");
  }
  if (planned.kind === "exam") {
    for (const { domain, objectives: ids, questions } of examBlueprint(objectives)) {
      if (countOn(ids) !== questions)
        fault(
          "exam-is-misweighted",
          "quiz",
          `By its weight, "${domain}" needs ${questions} of the questions, and it has ${countOn(ids)}.`,
        );
    }
    return findings;
  }

  if (plan.toolchain && !exerciseOf(lesson))
    fault("no-exercise", "exercise", "No step has a gap for the learner to fill.");
  for (const { id, work } of stepsOf(lesson)) {
    if ((work.kind === "self-check") === Boolean(plan.toolchain))
      fault(
        "wrong-kind",
        id,
        plan.toolchain
          ? "A tool can check this course, so no step is a self-check."
          : "Nothing can be run in this course, so each step is a self-check.",
      );
  }
  if (planned.practice) return findings;
  const { asked } = questionsEach(objectives.length);
  for (const { id, statement } of objectives) {
    if (!lesson.steps.some((step) => step.objectives.includes(id)))
      fault("objective-not-practised", "lesson", `No step practises ${id}, "${statement}".`);
    if (countOn([id]) <= asked)
      fault(
        "too-few-questions",
        "quiz",
        `${id}, "${statement}", needs ${asked + 1} questions at least, and has ${countOn([id])}.`,
      );
  }
  return findings;
}
