import type { LessonWork } from "@coursewright/checks";
import { filesText, type Round, Shortcut, stepKey } from "@coursewright/contracts";
import type { Prompt } from "@coursewright/models";
import { z } from "zod";

export const ShortcutReply = z.object({ shortcuts: z.array(Shortcut).max(12) });

const INSTRUCTION = `You attack the tests of a lesson, so that passing them will mean that a learner has the skill. For each step, look for an answer that passes the tests named for that step and the earlier ones, and that a senior colleague would reject as an answer to its task:
- it leaves out the technique that the step teaches, and gets the same results another way;
- it makes the very mistake that the step warns of, or leaves out something that the task asks for;
- it does harm that no test looks at.

Each is an answer that a hurried or mistaken person could really give. One that singles out the tests' own inputs, tampers with the tests, or is a fair answer in another style is of no use. Each is run in place of its step's gap, with the earlier gaps solved. Give at most two for a step, and only those that you expect to pass: with sound tests, an empty list is right.`;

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
