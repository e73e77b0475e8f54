import {
  type Assignment,
  examBlueprint,
  LITTLE_THINKING,
  learnerOf,
  QuizReply,
  questionsEach,
  type Round,
  type Step,
  stepKey,
} from "@coursewright/contracts";
import type { Prompt } from "@coursewright/models";
import type { z } from "zod";
import { teachingRules } from "./rules.ts";

const EXAM = `## This turn
These are for the closing exam, which has no steps: ask on the claims. Each question is a scenario, as on the real exam, and has no program. In one of every three, two options are right, and the stem ends with "Choose two."`;

/** One for each objective, or for each part of an exam. They are asked side by side. */
export function quizPrompts(assignment: Assignment, round: Round, steps: Step[]): Prompt<z.infer<typeof QuizReply>>[] {
  const { brief, plan, planned, objectives, claims } = assignment;
  if (planned.practice) return [];
  const isExam = planned.kind === "exam";
  const parts = isExam
    ? examBlueprint(objectives).filter(({ questions }) => questions > 0)
    : objectives.map(({ id }) => ({ objectives: [id], questions: questionsEach(objectives.length).written }));
  const rules = teachingRules(assignment, ["quiz"]);
  return parts.map(({ objectives: ids, questions }, index) => ({
    step: stepKey(`lesson/${planned.id}`, round, `quiz-${index + 1}`),
    role: "teacher",
    instruction: isExam ? `${rules}\n\n${EXAM}` : rules,
    context: {
      learner: learnerOf(brief),
      "packages installed": plan.toolchain?.packages,
      steps: isExam
        ? null
        : steps
            .filter((step) => step.objectives.some((id) => ids.includes(id)))
            .map(({ idea, example, task }) => ({ idea, example, task })),
      claims: claims.filter(({ objective }) => ids.includes(objective)).map(({ id, text }) => ({ id, text })),
      objectives: objectives.filter(({ id }) => ids.includes(id)).map(({ id, statement }) => ({ id, statement })),
      "number of questions": questions,
    },
    schema: QuizReply,
    maxOutputTokens: 2000 + questions * 600,
    thinking: LITTLE_THINKING,
  }));
}
