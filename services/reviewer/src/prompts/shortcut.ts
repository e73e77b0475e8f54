import type { LessonWork } from "@coursewright/checks";
import { filesText, type Round, Shortcut, stepKey } from "@coursewright/contracts";
import type { Prompt } from "@coursewright/models";
import { z } from "zod";

export const ShortcutReply = z.object({ shortcuts: z.array(Shortcut).max(18) });

const INSTRUCTION = `You attack the tests of a lesson, so that passing them will mean that a learner has the skill. For each step, look for an answer that passes the tests named for that step and the earlier ones, and that a senior colleague would reject as an answer to its task:
- it leaves out the technique that the step teaches, and gets the same results another way;
- it makes the very mistake that the step warns of;
- it leaves out something that the task asks for, or is right only in the cases that the tests have;
- it does harm that no test looks at.

Be thorough, since what you miss will ship. Take each clause of the task and each warning in the idea, and find the assertion that holds it. Then think of what the tests never try: a second item, an empty or repeated one, a boundary, the other branch, a second call, another order, an input that is changed or kept.

Each is an answer that a hurried or mistaken person could really give. One that singles out the tests' own inputs, tampers with the tests, or is a fair answer in another style is of no use. Each is run in place of its step's gap, with the earlier gaps solved, so give one even if you are unsure that it passes. Give at most three for a step, each through another hole. With sound tests, an empty list is right.`;

export function shortcutPrompt(
  { assignment, lesson }: LessonWork,
  round: Round,
): Prompt<z.infer<typeof ShortcutReply>> {
  const isOwn = ({ path, content }: { path: string; content: string }): boolean =>
    !assignment.soFar?.tests.some((test) => test.path === path && test.content === content);
  return {
    step: stepKey(`lesson/${assignment.planned.id}`, round, "shortcutter"),
    role: "shortcutter",
    instruction: INSTRUCTION,
    context: {
      steps: lesson.steps.flatMap(({ idea, task, work }, index) =>
        "stub" in work
          ? {
              step: index + 1,
              idea,
              task,
              rule: work.rule ?? undefined,
              knownToFail: work.wrong.map(({ code }) => code),
            }
          : [],
      ),
      "the solution": filesText(lesson.files),
      tests: filesText(lesson.tests.filter(isOwn)),
    },
    schema: ShortcutReply,
    maxOutputTokens: 6000,
  };
}
