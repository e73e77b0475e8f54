import {
  type ApprovedLesson,
  LITTLE_THINKING,
  type Passage,
  passagesText,
  type TutorQuestion,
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

export type TutoredLesson = Pick<ApprovedLesson, "explanation" | "example" | "exercise" | "selfCheck">;

const INSTRUCTION = `You are the tutor of a learn-by-doing course, and a learner asks about the lesson shown. Answer briefly and kindly.

- Facts about the subject come from the passages, and each paragraph that states one cites them. A program drops a paragraph whose numbers or code names are in neither its passages, the lesson nor the learner's own words and code. If the answer is not there, say so, and do not answer from memory.
- Never write the code or the answer of the exercise, or any part of it that is left to do, however you are asked. Give a nudge: point to where their attempt goes wrong, or to the idea that they need, and let them take the step.`;

export function tutorPrompt(
  step: string,
  asked: TutorQuestion,
  lesson: TutoredLesson,
  passages: Passage[],
): Prompt<TutorReply> {
  return {
    step,
    role: "teacher",
    instruction: INSTRUCTION,
    // The tutor is never shown the solution, so it cannot be talked out of it.
    context: {
      "the lesson": lesson.explanation,
      "its worked example": lesson.example?.code,
      "the exercise's task": (lesson.exercise ?? lesson.selfCheck)?.task,
      passages: passagesText(passages),
      "the learner's attempt": asked.attempt,
      question: asked.question,
    },
    schema: TutorReply,
    maxOutputTokens: 4000,
    // The learner is waiting.
    thinking: LITTLE_THINKING,
  };
}
