import { type Brief, learnerOf, type Objective, type Passage, passagesText } from "@coursewright/contracts";
import type { Prompt } from "@coursewright/models";
import { z } from "zod";

export const Lookup = z.object({
  tool: z.enum(["search", "read"]),
  input: z.string().min(1).max(500).describe("For search, keywords. For read, a page's name as the passages give it."),
});
export type Lookup = z.infer<typeof Lookup>;

export const AreaReply = z.object({
  claims: z
    .array(
      z.object({
        objective: z.string().max(20).describe("An objective's id."),
        text: z.string().min(1).max(500),
        passages: z.array(z.string().max(20)).min(1).max(3).describe("The ids of the passages that say it."),
      }),
    )
    .max(60),
  lookups: z.array(Lookup).max(4).describe("Empty when you have enough."),
});
export type AreaReply = z.infer<typeof AreaReply>;

const INSTRUCTION = `You research one area of a learn-by-doing course. From the passages, write the claims that a teacher needs in order to teach each objective and to set an exercise on it. The teacher will see your claims and the passages that they cite, and nothing else of the docs.

- Each objective needs 4 to 6 claims in all, counting any already made: how it is done, what the defaults are, and what goes wrong in practice. Prefer passages that show code.
- A claim is one fact, in your own words, that makes sense by itself. Never copy a sentence: cite its passage by id, and keep ids out of the text.
- Claim only what the cited passages say, however sure you are of more. A reviewer drops a claim that goes beyond them.
- Put code names in backticks. A program drops a claim if one of its numbers, or any word within its backticks, is not in the passages that it cites.
- Do not repeat a claim that is already made.

If an objective lacks a fact that it cannot be taught without, ask for lookups: "search" searches all the docs, and "read" gives more of one page. Their results come in a later turn, if you have turns left. Write the claims that you can now.`;

const ONLY_MISSING = `Write only the claims that supply "what is missing", however many their objective has already.`;

export interface AreaTurn {
  step: string;
  brief: Brief;
  objectives: Objective[];
  /** What a reviewer found missing. */
  wanted: string[];
  made: string[];
  passages: Passage[];
  turnsLeft: number;
}

export function areaPrompt(turn: AreaTurn): Prompt<AreaReply> {
  const { step, brief, objectives, wanted, made, passages, turnsLeft } = turn;
  return {
    step,
    role: "researcher",
    optional: true,
    instruction: wanted.length === 0 ? INSTRUCTION : `${INSTRUCTION}\n\n${ONLY_MISSING}`,
    context: {
      learner: learnerOf(brief),
      objectives: objectives.map(({ id, statement }) => ({ id, statement })),
      "what is missing": wanted.length > 0 ? wanted : null,
      "claims already made": made.length > 0 ? made : null,
      passages: passagesText(passages),
      "turns left after this one": turnsLeft,
    },
    schema: AreaReply,
    maxOutputTokens: 5000 + objectives.length * 750,
  };
}
