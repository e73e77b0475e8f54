import { type Assignment, ExerciseReply, FIRST_ROUND, stepKey } from "@coursewright/contracts";
import type { Prompt } from "@coursewright/models";
import { teachingMaterial, teachingRules } from "./rules.ts";

const ONLY_EXERCISE = `## This turn
A colleague is writing the lesson's text from the same plan and claims, and will teach each concept that the plan lists. Write only the exercise. If a gap needs anything else, such as a library function, name and explain it in the task.`;

export function exercisePrompt(assignment: Assignment): Prompt<ExerciseReply> {
  return {
    step: stepKey(`lesson/${assignment.planned.id}`, FIRST_ROUND, "exercise"),
    role: "teacher",
    instruction: `${teachingRules(assignment, ["exercise"])}\n\n${ONLY_EXERCISE}`,
    context: teachingMaterial(assignment),
    schema: ExerciseReply,
    maxOutputTokens: 14_000,
  };
}
