import {
  type Assignment,
  assignmentContext,
  citedBy,
  type Finding,
  filesText,
  isMilestone,
  type Lesson,
  LessonRepair,
  passagesText,
  questionId,
  type Round,
  stepKey,
} from "@coursewright/contracts";
import { citedIds } from "@coursewright/course/markdown";
import type { Prompt } from "@coursewright/models";
import { applyRepair } from "../apply-repair.ts";
import { teachingRules } from "./rules.ts";

const REPAIR = `## This turn
Your lesson came back with findings. Put every blocking one right, and take advice where you are changing that part anyway. Return only what changes: a step's fields, edits to files and tests, and questions. Keep each step within its words. A question keeps its kind and its options, which are the answers of its set: change its stem so that one alone is right, or reword its own answer, which the set's other questions then show too. If a finding asks for a fact that no claim gives, do without the fact, and cut what needs it. A tool's output outranks the docs: where they disagree, follow the tool, and name the claim in "docsBehind".`;

/** Only the passages that may be news: those of a claim that no step cites yet, if the lesson went back to research. */
function newPassages({ claims, passages }: Assignment, lesson: Lesson, findings: Finding[]): string | null {
  if (!findings.some(({ stage }) => stage === "research")) return null;
  const cited = lesson.steps.flatMap(({ idea, task }) => citedIds(`${idea}\n\n${task}`));
  return passagesText(
    citedBy(
      claims.filter(({ id }) => !cited.includes(id)),
      passages,
    ),
  );
}

export function repairPrompt(
  assignment: Assignment,
  { lesson, findings, round }: { lesson: Lesson; findings: Finding[]; round: Round },
): Prompt<LessonRepair> {
  const isOnQuiz = ({ part }: Finding): boolean => /^(q\d+|quiz|lesson)$/.test(part);
  // A question may have to follow a step that changes, so each is named at least.
  const questions = lesson.quiz.map((question, index) =>
    findings.some(({ part }) => [questionId(index), "quiz", "lesson"].includes(part))
      ? { number: index + 1, ...question }
      : { number: index + 1, stem: question.stem },
  );
  return {
    step: stepKey(`lesson/${assignment.planned.id}`, round, "mend"),
    role: "teacher",
    instruction: `${teachingRules(assignment, findings.some(isOnQuiz) ? ["steps", "quiz"] : ["steps"])}\n\n${REPAIR}`,
    context: {
      ...assignmentContext(assignment),
      "is a milestone": isMilestone(assignment) ? (assignment.soFar ? "on a project so far" : "the first") : null,
      "passages behind the claims that are not cited": newPassages(assignment, lesson, findings),
      "your steps": lesson.steps.map((step, index) => ({ number: index + 1, ...step })),
      "your files and tests": filesText([...lesson.files, ...lesson.tests]),
      "your questions": questions,
      findings: findings.map(({ part, severity, detail }) => ({ part, severity, detail })),
    },
    schema: LessonRepair.superRefine((repair, context) => {
      for (const message of applyRepair(lesson, repair, () => false).faults) context.addIssue(message);
    }),
    maxOutputTokens: 16_000,
  };
}
