import { type Assignment, type Finding, type Lesson, LessonRepair, type Round, stepKey } from "@coursewright/contracts";
import type { Prompt } from "@coursewright/models";
import { teachingMaterial, teachingRules } from "./rules.ts";

const REPAIR = `## This turn
"your draft" came back with findings. Put every blocking one right, and take advice where you are changing that part anyway. Return in full each part that you change, and null for each that stays: that goes for each field of the exercise, and each question. Within a part, keep what was not faulted. The questions are q1, q2 and so on, in order. A tool's output outranks the docs: where they disagree, follow the tool, and name the claim in "docsBehind".`;

export function repairPrompt(
  assignment: Assignment,
  { lesson, findings, round }: { lesson: Lesson; findings: Finding[]; round: Round },
): Prompt<LessonRepair> {
  return {
    step: stepKey(`lesson/${assignment.planned.id}`, round, "repair"),
    role: "teacher",
    instruction: `${teachingRules(assignment, ["text", "exercise"])}\n\n${REPAIR}`,
    context: {
      ...teachingMaterial(assignment),
      "your draft": lesson,
      findings: findings.map(({ part, severity, detail }) => ({ part, severity, detail })),
    },
    schema: LessonRepair,
    maxOutputTokens: 24_000,
  };
}
