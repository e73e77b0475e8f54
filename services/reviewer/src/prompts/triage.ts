import { type Assignment, LITTLE_THINKING, type Round, stepKey } from "@coursewright/contracts";
import type { Prompt } from "@coursewright/models";
import { z } from "zod";

export const TriageReply = z.object({
  needs: z.enum(["repair", "research", "lesson"]),
  topic: z
    .string()
    .max(200)
    .describe("What to look up, or the new lesson's topic, in a few words. Empty for a repair."),
});

const INSTRUCTION = `A learner has sent a report on one lesson of a course. Say what it needs:
- "repair": something in the lesson is wrong, unclear or unfair, and the lesson's facts are enough to put it right.
- "research": to put it right, the lesson needs a fact that is not among those listed.
- "lesson": nothing is wrong with this lesson. They want to learn something more, which would be a lesson of its own.`;

export function triagePrompt(
  { planned, claims }: Assignment,
  round: Round,
  report: string,
): Prompt<z.infer<typeof TriageReply>> {
  return {
    step: stepKey(`lesson/${planned.id}`, round, "triage"),
    role: "intake",
    instruction: INSTRUCTION,
    context: {
      lesson: { title: planned.title, teaches: planned.teaches },
      "its facts": claims.map(({ text }) => text),
      report,
    },
    schema: TriageReply,
    maxOutputTokens: 1000,
    thinking: LITTLE_THINKING,
  };
}
