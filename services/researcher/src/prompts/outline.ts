import { type Brief, FIRST_ROUND, learnerOf, type Passage, passagesText, stepKey } from "@coursewright/contracts";
import type { Prompt } from "@coursewright/models";
import { z } from "zod";

export const NewObjective = z.object({
  statement: z.string().min(1).max(300).describe("One thing that the learner can then do. It starts with a verb."),
  queries: z
    .array(z.string().min(1).max(200))
    .min(1)
    .max(3)
    .describe("One or two keyword searches of the docs, in the docs' own terms."),
});

export const OutlineReply = z.object({
  tasks: z
    .array(
      z.object({
        statement: z.string().min(1).max(300),
        fromLearner: z.boolean().describe("True when the learner's own words name it."),
      }),
    )
    .max(12),
  areas: z
    .array(
      z.object({
        title: z.string().min(1).max(100),
        examWeight: z
          .number()
          .min(0)
          .max(100)
          .nullable()
          .default(null)
          .describe("Its percentage of the exam, if the exam guide gives one."),
        objectives: z
          .array(
            NewObjective.extend({
              task: z.int().nullable().describe("The index, from 0, of the task that it serves."),
            }),
          )
          .min(1)
          .max(8),
      }),
    )
    .min(1)
    .max(8),
});
export type OutlineReply = z.infer<typeof OutlineReply>;

const INSTRUCTION = `You lead the research for a learn-by-doing course. Decide what this learner must become able to do, and hand it out as areas. Each area goes to a researcher who reads the docs for it.

Tasks are the jobs that people really do with the subject at work. Begin with those in the learner's own words: their goal, and how their team uses it, even where the docs say little. Then add the commonest others on the way to their goal. List no more tasks than there are lessons, and six at most: each will be practised in an exercise.

Objectives:
- Write about two for each lesson, each in a dozen words. A lesson is a few steps of five minutes, so an objective is one thing that takes ten minutes to learn, and never a list. Every one will be practised, so leave out what does not fit, and what the learner already knows.
- Each is specific enough for an exercise or a question to prove it. "Reject a bad request body with a schema" is; "Understand validation" is not.
- Each task needs at least one objective.
- Together they take the learner all the way to their goal.
- Keep to what these docs cover. Your memory of the subject may be out of date.
- If the learner prepares for a certification and the docs hold its exam guide, the guide gives the objectives, and its domains are the areas.

An area holds objectives that the same pages answer. Make no more areas than there are lessons, and eight at most.`;

export function outlinePrompt(brief: Brief, contents: string, passages: Passage[]): Prompt<OutlineReply> {
  return {
    step: stepKey("research", FIRST_ROUND, "outline"),
    role: "researcher",
    instruction: INSTRUCTION,
    context: {
      learner: learnerOf(brief),
      "number of lessons": brief.lessons,
      "the docs' pages": contents,
      "passages that match the request": passagesText(passages),
    },
    schema: OutlineReply,
    maxOutputTokens: 6000 + brief.lessons * 250,
  };
}
