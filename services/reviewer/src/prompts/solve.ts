import type { LessonWork } from "@coursewright/checks";
import { filesText, learnerOf, type Round, SourceFile, stepKey } from "@coursewright/contracts";
import type { Prompt } from "@coursewright/models";
import { z } from "zod";

export const SolverReply = z.object({
  files: z.array(SourceFile).min(1).max(8).describe("Each file that you change, whole."),
});
export type SolverReply = z.infer<typeof SolverReply>;

const INSTRUCTION = `You are a capable learner, doing a lesson. Do the task of every step, in order. Your work goes where the files have that step's TODO. If they have none, they are your own project from earlier lessons, and you change them as you see fit. Where a script stands for what you would type in a shell, write the commands there.

Write a correct answer to each task as it is stated, but in a style of your own: where there is more than one fair way, do not take the one that the example shows. Your answer will be run against tests that you are not shown, to learn whether the tasks say enough and the tests are fair.`;

/** The solver is not shown the tests: an answer that was fitted to them would prove nothing about the task. */
export function solvePrompt(
  { assignment, lesson }: LessonWork,
  round: Round,
  starter: SourceFile[],
): Prompt<SolverReply> {
  return {
    step: stepKey(`lesson/${assignment.planned.id}`, round, "solver"),
    role: "solver",
    instruction: INSTRUCTION,
    context: {
      learner: learnerOf(assignment.brief),
      "what your project does already": assignment.soFar?.tasks,
      steps: lesson.steps.flatMap(({ idea, example, task, work }, index) =>
        "stub" in work ? { step: index + 1, idea, example: example?.code, task } : [],
      ),
      files: filesText(starter),
    },
    schema: SolverReply,
    maxOutputTokens: 10_000,
  };
}
