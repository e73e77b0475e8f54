import { type Brief, learnerOf, lessonsOf, type Passage, type Plan, passagesText } from "@coursewright/contracts";
import type { Prompt } from "@coursewright/models";
import { z } from "zod";
import { NewObjective } from "./outline.ts";

export const AdditionReply = z.object({
  lesson: z
    .object({
      title: z.string().min(1).max(100),
      summary: z.string().min(1).max(400).describe("What the learner can do after it, in a dozen words."),
      objectives: z.array(NewObjective).min(1).max(3),
      teaches: z
        .array(z.string().min(1).max(80))
        .min(1)
        .max(6)
        .describe("Short names of its concepts, at most one a step."),
      exercise: z.string().min(1).max(800).describe("What the learner works on, in a few words."),
      after: z.string().max(20).describe("The id of the lesson that it is to follow."),
    })
    .nullable()
    .describe("Null if these docs do not cover the topic."),
});

const INSTRUCTION = `A learner wants one more lesson in their learn-by-doing course, on the topic given. Plan it: a few steps of five minutes, with about two objectives, each of which an exercise can prove with the packages that the course has. Teach only what no lesson teaches already, and keep to what these docs cover: your memory of the subject may be out of date. Put it where it belongs, right after the last lesson that it needs.`;

export function additionPrompt(
  serial: number,
  work: { topic: string; brief: Brief; plan: Plan; contents: string; passages: Passage[] },
): Prompt<z.infer<typeof AdditionReply>> {
  const { topic, brief, plan, contents, passages } = work;
  return {
    step: `research/added-${serial}/outline`,
    role: "researcher",
    instruction: INSTRUCTION,
    context: {
      learner: learnerOf(brief),
      "the course's tools and packages": plan.toolchain,
      lessons: lessonsOf(plan).map(({ id, title, teaches }) => ({ id, title, teaches })),
      "the docs' pages": contents,
      "passages that match the topic": passagesText(passages),
      topic,
    },
    schema: AdditionReply,
    maxOutputTokens: 3000,
  };
}
