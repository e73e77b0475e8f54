import { InterviewReply } from "@coursewright/contracts";
import type { Prompt } from "@coursewright/models";

const READ = `Someone has asked for a learn-by-doing course. Note what their own words tell you, and guess at nothing that they left out.`;

const ASK = `Then write a question for each of these four that they have not yet told you, and for no other:
- startingPoint: what they already know that is near the subject
- goal: what they want to be able to build or do. Ask this too if what they said could mean quite different courses, as "an app" could
- time: how much time they will spend in all, and at a sitting
- team: how their team uses the subject, such as its conventions and shared parts

Each question is one short, friendly sentence, made specific to the subject with an example or two.`;

export interface Exchange {
  question: string;
  answer: string;
}

export function interviewPrompt(request: string, { mayAsk }: { mayAsk: boolean }): Prompt<InterviewReply> {
  return {
    step: "intake/interview",
    role: "intake",
    instruction: `${READ}\n\n${mayAsk ? ASK : "Ask no question."}`,
    context: { request },
    schema: InterviewReply,
    maxOutputTokens: 3000,
  };
}

export function answersPrompt(request: string, exchanges: Exchange[]): Prompt<InterviewReply> {
  return {
    ...interviewPrompt(request, { mayAsk: false }),
    step: "intake/answers",
    context: { request, "their answers to your questions": exchanges },
  };
}
