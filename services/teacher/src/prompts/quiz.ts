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
import { teachingRules } from "./rules.ts";

const EXAM = `## This turn
These are for the closing exam, which has no steps: ask on the claims. Each question is a short scenario, as on the real exam. One set in three has three questions in place of four, each with two right answers and a stem that ends with "Choose two."`;

interface Wanted {
  objectives: string[];
  sets: number;
  typed: number;
}

/** What a later repair could not put right. */
function faultsOf({ sets, typed }: QuizReply, wanted: Wanted): string[] {
  const isWhole = ({ questions }: QuizReply["sets"][number]): boolean =>
    /^(1111|222)$/.test(questions.map(({ right }) => right.length).join(""));
  const answers = sets.map(({ questions }) => questions.flatMap(({ right }) => right));
  return [
    sets.length !== wanted.sets && `The number of sets must be ${wanted.sets}`,
    typed.length !== wanted.typed && `The number of typed questions must be ${wanted.typed}`,
    !sets.every(isWhole) && "A set has four questions with one answer each, or in an exam three with two each",
    answers.some((own) => new Set(own).size < own.length) && "The answers in a set must all differ",
    [...sets, ...typed].some(({ objective }) => !wanted.objectives.includes(objective)) &&
      `Each objective must be one of: ${wanted.objectives.join(", ")}`,
  ].filter((fault) => fault !== false);
}

/** One for each objective, or for each part of an exam. They are asked side by side. */
export function quizPrompts(assignment: Assignment, round: Round, steps: Step[]): Prompt<QuizReply>[] {
  const { brief, plan, planned, objectives, claims } = assignment;
  if (planned.practice) return [];
  const isExam = planned.kind === "exam";
  const parts: Wanted[] = isExam
    ? examBlueprint(objectives).flatMap(({ objectives: ids, questions }) =>
        questions > 0 ? { objectives: ids, sets: questions, typed: 0 } : [],
      )
    : objectives.map(({ id }) => ({ objectives: [id], ...questionsEach(assignment) }));
  const rules = teachingRules(assignment, ["quiz"]);
  return parts.map(({ objectives: ids, sets, typed }, index) => ({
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
      "number of sets": sets,
      "number of typed questions": String(typed),
    },
    schema: QuizReply.superRefine((reply, context) => {
      for (const message of faultsOf(reply, { objectives: ids, sets, typed })) context.addIssue(message);
    }),
    maxOutputTokens: 2000 + sets * 1500 + typed * 600,
    thinking: LITTLE_THINKING,
  }));
}
