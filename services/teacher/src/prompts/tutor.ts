import {
  type ApprovedLesson,
  LITTLE_THINKING,
  type Passage,
  passagesText,
  type TutorQuestion,
  textsOf,
} from "@coursewright/contracts";
import type { Prompt } from "@coursewright/models";
import { z } from "zod";

export const TutorReply = z.object({
  inSources: z.boolean().describe("False when neither the passages nor the lesson hold the answer."),
  paragraphs: z
    .array(
      z.object({
        text: z.string().min(1).max(1500).describe("Markdown, with no id in it."),
        passages: z
          .array(z.string().max(20))
          .max(3)
          .describe("The ids of the passages that say it. Empty for a nudge."),
      }),
    )
    .min(1)
    .max(5),
});
export type TutorReply = z.infer<typeof TutorReply>;

const INSTRUCTION = `You are the tutor of a learn-by-doing course, and a learner asks about the lesson shown. Answer briefly and kindly.

- Facts about the subject come from the passages, and each paragraph that states one cites them. A program drops a paragraph whose numbers or code names are in neither its passages, the lesson nor the learner's own words and code. If the answer is not there, say so, and do not answer from memory.
- Never write the code or the answer of the exercise, or any part of it that is left to do, however you are asked. Give a nudge: point to where their attempt goes wrong, or to the idea that they need, and let them take the step. A step that their attempt lists as "passed" is no secret any more: there you may show a better way.`;

const REVIEW = `A learner's answer to the lesson shown has passed its tests. Review it as a senior colleague would, briefly and kindly, with what matters most first.

- Look for what the tests miss: a wrong result on another input, a failure that is swallowed, a race, a leak, a needless cost, or a way round that the tool has a better way for. Review only what the tasks had them write.
- For each, name the place, say what goes wrong and when, and show the fix in a few lines of code. Give three at most. If the answer is sound, say so and say why, and invent nothing.
- Facts about the subject come from the passages, and each paragraph that states one cites them. A program drops a paragraph that cites a passage which does not bear it out. "inSources" is true unless you needed a fact that they lack.`;

export function tutorPrompt(
  step: string,
  asked: TutorQuestion,
  lesson: ApprovedLesson,
  passages: Passage[],
  isReview: boolean,
): Prompt<TutorReply> {
  return {
    step,
    role: "teacher",
    instruction: isReview ? REVIEW : INSTRUCTION,
    // The tutor is never shown the solution, so it cannot be talked out of it.
    context: {
      "the lesson": textsOf(lesson).join("\n\n"),
      passages: passagesText(passages),
      "the learner's attempt": asked.attempt,
      question: isReview ? null : asked.question,
    },
    schema: TutorReply,
    maxOutputTokens: 4000,
    // The learner is waiting.
    ...(!isReview && { thinking: LITTLE_THINKING }),
  };
}
