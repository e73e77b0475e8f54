import { type LessonWork, withoutCostlySteps } from "@coursewright/checks";
import { type ApprovedLesson, type Finding, isBlocking, questionId, type Review } from "@coursewright/contracts";
import { withoutBareIds } from "@coursewright/course/markdown";

export const WORTH = { exercise: 8, explanation: 6, example: 3, question: 1 };

/** What the learner loses to these findings. */
export function costOfWithholding(blocking: Finding[]): number {
  const worth: Record<string, number> = WORTH;
  return [...new Set(blocking.map(({ part }) => part))].reduce((sum, part) => sum + (worth[part] ?? WORTH.question), 0);
}

/** A lesson cannot do without its explanation, so that stays, under a warning. Any other part that fails is withheld. */
export function withholdFailures({ draft, findings }: Review, { assignment, lesson, run }: LessonWork): ApprovedLesson {
  const problems = findings.filter(isBlocking);
  const passes = (part: string): boolean => !problems.some((problem) => problem.part === part);
  const ours = new Set([...assignment.claims, ...assignment.objectives].map(({ id }) => id));
  const withoutIds = (text: string): string => withoutBareIds(text, (id) => ours.has(id) || id.startsWith("p"));
  return {
    draft,
    explanation: withoutCostlySteps(withoutIds(lesson.explanation), assignment),
    example: passes("example") ? lesson.example : null,
    exercise: passes("exercise") && assignment.plan.toolchain ? lesson.exercise : null,
    selfCheck: passes("exercise") && !assignment.plan.toolchain ? lesson.selfCheck : null,
    docsBehind: run?.isolation ? lesson.docsBehind : [],
    quiz: lesson.quiz.map((question, index) => ({ ...question, id: questionId(index) })).filter(({ id }) => passes(id)),
    run,
    problems: problems.map((problem) => ({ ...problem, detail: withoutIds(problem.detail) })),
  };
}
