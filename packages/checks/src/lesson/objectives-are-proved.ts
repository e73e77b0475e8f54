import { exerciseOf, type Finding } from "@coursewright/contracts";
import { blocking } from "../blocking.ts";
import { type LessonWork, stepsOf } from "./lesson-work.ts";

/** Each objective is practised in a step that a tool checks, where one can. */
export function objectivesAreProved({ assignment: { objectives, plan, planned }, lesson }: LessonWork): Finding[] {
  const findings: Finding[] = [];
  const fault = (check: string, part: string, detail: string): number =>
    findings.push(blocking("lesson", check, part, detail));
  if (planned.kind === "exam") return findings;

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
  for (const { id, statement } of objectives) {
    if (!lesson.steps.some((step) => step.objectives.includes(id)))
      fault("objective-not-practised", "lesson", `No step practises ${id}, "${statement}".`);
  }
  return findings;
}
