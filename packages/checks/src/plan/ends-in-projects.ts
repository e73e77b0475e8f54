import { type Finding, lessonsOf } from "@coursewright/contracts";
import { blocking } from "../blocking.ts";
import type { PlanWork } from "./check-plan.ts";

/** Each unit ends in a project, and the course in the learner's own goal, or in an exam for a certification. */
export function endsInProjects({ plan, brief, research }: PlanWork): Finding[] {
  const last = lessonsOf(plan).at(-1);
  if (!last || plan.changes.length > 0) return [];
  const finale = brief.certification ? "exam" : "capstone";
  const findings = plan.units.flatMap(({ lessons }) =>
    lessons.flatMap((lesson) => {
      const allowed = lesson === last ? [finale] : lesson === lessons.at(-1) ? ["project"] : ["lesson", "project"];
      const detail = `By its place, "${lesson.title}" must be of the kind ${allowed.join(" or ")}.`;
      return allowed.includes(lesson.kind) ? [] : blocking("plan", "wrong-kind", lesson.id, detail);
    }),
  );

  const ownTasks = research.tasks.filter(({ fromLearner }) => fromLearner).map(({ id }) => id);
  const taken = (id: string): boolean => last.objectives.some((each) => each.id === id);
  if (finale === "exam" && !research.objectives.every(({ id }) => taken(id))) {
    findings.push(blocking("plan", "exam-is-partial", last.id, "The exam must take up every objective."));
  }
  const ownObjectives = research.objectives.filter(({ task }) => task !== null && ownTasks.includes(task));
  if (finale === "capstone" && ownObjectives.length > 0 && !ownObjectives.some(({ id }) => taken(id))) {
    const detail =
      "The capstone's exercise proves no objective of a task that the learner named, so it is not their goal.";
    findings.push(blocking("plan", "capstone-is-not-the-goal", last.id, detail));
  }
  return findings;
}
