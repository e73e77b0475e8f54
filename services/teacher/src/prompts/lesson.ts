import { type Assignment, FIRST_ROUND, stepKey, Teaching } from "@coursewright/contracts";
import type { Prompt } from "@coursewright/models";
import { hasRunnableExercise, teachingMaterial, teachingRules } from "./rules.ts";

const WITHOUT_EXERCISE = `## This turn
A colleague is writing the exercise from the same plan, so say nothing of its files or names. Write the rest. "selfCheck" is null.`;

export function lessonPrompt(assignment: Assignment): Prompt<Teaching> {
  const rules = teachingRules(assignment, ["text"]);
  return {
    step: stepKey(`lesson/${assignment.planned.id}`, FIRST_ROUND, "write"),
    role: "teacher",
    instruction: hasRunnableExercise(assignment) ? `${rules}\n\n${WITHOUT_EXERCISE}` : rules,
    context: teachingMaterial(assignment),
    schema: Teaching,
    maxOutputTokens: 14_000,
  };
}
