import type { LessonWork } from "@coursewright/checks";
import { assignmentContext, type Finding, filesText, isMilestone, type Round, stepKey } from "@coursewright/contracts";
import type { Prompt } from "@coursewright/models";
import { z } from "zod";
import { SEVERITY_RULE, type Verdict, verdictSchema } from "./verdict.ts";

const INSTRUCTION = `You review one lesson of a learn-by-doing course, as its learner would meet it: one short step at a time, each with one idea and one thing to do. The claims have been checked against the docs. Where it could, a program has run all the code: each step's solution passes its tests, and its stub and wrong answers fail. The learner sees neither the code between <gap> markers nor a program's "before" and "after". Judge each of the "parts to judge" in full. A part that you block and that is not put right is withheld.

- A step's text: Does each cited sentence say what its claim says? Is anything wrong, or a fact stated that no claim gives? Does the idea agree with the example's real output? If that output contradicts a claim, the tool wins, and "docsBehind" must say so. Block if the text, with its names changed, is the answer.
- A step's work: Does it practise its objectives as the work is really done? Can it be done in five minutes, from this step, the earlier ones and what the learner knows? Would a correct answer in another style fail, or does a test check what the task never states? Is each mistake's explanation true, and does no hint give the answer?
- A question: Is the right answer right, and is every wrong option wrong? Does it repeat another, or ask what no step or earlier lesson has taught?

A step may come with more to judge:
- "changesThatStillPass" are small changes to the solution that its tests did not notice. Many are harmless. Block only for one that breaks what the task asks for.
- "shortcutsThatStillPass" are meant to pass without the skill. Block for one that a real learner might give, and that plainly fails the task. Say nothing of one that is fair, or that no test could tell apart.
- "secondAnswer" is another model's, made from what the learner sees, and failed. If it is a fair answer to the task, block: the tests or the task must change. If it is simply wrong, say nothing.

${SEVERITY_RULE}`;

/** `parts` are those to judge, by name. The other steps are shown only for what they teach. */
export function lessonReviewPrompt(
  { assignment, lesson }: LessonWork,
  { round, parts, earlier }: { round: Round; parts: Record<string, unknown>; earlier: Finding[] },
): Prompt<Verdict> {
  const names = Object.keys(parts);
  const others = lesson.steps
    .map(({ idea, example }, index) => ({ step: index + 1, idea, example: example?.code }))
    .filter(({ step }) => !names.includes(`step-${step}`));
  const tests = lesson.tests.filter(({ content }) => !assignment.soFar?.tests.some((test) => test.content === content));
  return {
    step: stepKey(`lesson/${assignment.planned.id}`, round, "verdict"),
    role: "reviewer",
    instruction: INSTRUCTION,
    context: {
      ...assignmentContext(assignment),
      "is a milestone, done in the learner's own project": isMilestone(assignment) || null,
      "the other steps": others.length > 0 ? others : null,
      "files and tests": others.length < lesson.steps.length ? filesText([...lesson.files, ...tests]) : null,
      docsBehind: lesson.docsBehind.length > 0 ? lesson.docsBehind : null,
      "parts to judge": Object.entries(parts).map(([part, content]) => ({ part, ...(content as object) })),
      "findings that this version was to put right":
        earlier.length > 0 ? earlier.map(({ part, detail }) => ({ part, detail })) : null,
    },
    schema: verdictSchema(z.enum(names)),
    maxOutputTokens: 8000,
  };
}
