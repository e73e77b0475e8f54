import type { LessonWork } from "@coursewright/checks";
import {
  assignmentContext,
  type Finding,
  isBlocking,
  passagesText,
  questionId,
  type Round,
  stepKey,
} from "@coursewright/contracts";
import type { Prompt } from "@coursewright/models";
import { z } from "zod";
import { SEVERITY_RULE, type Verdict, verdictSchema } from "./verdict.ts";

const INSTRUCTION = `You review one lesson of a learn-by-doing course, as its learner would meet it. A program has checked the citations' form and, where it could, compiled and run the code: the solution passes, and each gap left open fails, as do the wrong answers that it tried. Parts that failed those checks are not shown. The learner does not see the code between <gap> markers, or the wrong answers. You judge the rest:

- explanation: Does it teach, saying why and showing how? Does each cited sentence say what its claim says? Is anything wrong, or used or recalled that no lesson so far has taught?
- example: Does the walkthrough agree with the real output, error for error? If that output contradicts a claim, the tool wins, and "docsBehind" must say so. Block if the example or the explanation, with its names changed, solves the whole exercise.
- exercise: Does it prove its objectives, and practise their part of the tasks at work whole, as it is really done? If the lesson is about a command, does the learner run it? Would a plausible wrong answer pass? Block if one would that skips an objective which the exercise is meant to prove. Would a correct answer in another style fail, or does a test check something that the task never states? Do the hints go from a nudge to a near-answer? Does it need what comes later, or something that neither the explanation nor the task shows how to do? Is a capstone a whole thing that the learner can start and use?
- each question: Is the marked answer right, and the only right one? Does it repeat another question, or ask what no lesson so far has taught?

Under the exercise you may find two more things to judge:
- "changesThatStillPass" are small changes to the solution that the tests did not notice. Many are harmless. Block only for one that breaks what the task asks for.
- "secondAnswer" is another model's answer, made from what the learner sees, which failed. If it is a fair answer to the task, block: the tests or the task must change. If it is simply wrong, say nothing.

${SEVERITY_RULE}`;

const AGAIN =
  'This is a repair. Check that the blocking ones among "your earlier findings" are put right, and do not repeat advice. Block on something new only if it is plainly wrong.';

/** The lesson's parts that no code check faulted, by the names that findings use. */
export function survivingParts({ lesson, run }: LessonWork, faulted: Finding[]): Record<string, unknown> {
  const survivors = faulted.filter(({ check }) => check === "mutant-survives").map(({ detail }) => detail);
  const parts = {
    explanation: lesson.explanation,
    example: { ...lesson.example, realOutput: run?.example?.output ?? "(not run)", docsBehind: lesson.docsBehind },
    exercise:
      lesson.selfCheck ??
      (lesson.exercise && {
        ...lesson.exercise,
        ...(survivors.length > 0 && { changesThatStillPass: survivors }),
        ...(run?.second && run.second.result.outcome !== "passed" && { secondAnswer: run.second }),
      }),
    ...Object.fromEntries(lesson.quiz.map((question, index) => [questionId(index), question])),
  };
  return Object.fromEntries(
    Object.entries(parts).filter(
      ([name, part]) => part !== null && !faulted.some((finding) => isBlocking(finding) && finding.part === name),
    ),
  );
}

export function lessonReviewPrompt(
  { assignment }: LessonWork,
  { round, parts, earlier }: { round: Round; parts: Record<string, unknown>; earlier: Finding[] | undefined },
): Prompt<Verdict> {
  return {
    step: stepKey(`lesson/${assignment.planned.id}`, round, "review"),
    role: "reviewer",
    instruction: earlier ? `${INSTRUCTION}\n\n${AGAIN}` : INSTRUCTION,
    context: {
      ...assignmentContext(assignment),
      "passages behind the claims": passagesText(assignment.passages),
      ...parts,
      "your earlier findings": earlier?.map(({ part, severity, detail }) => ({ part, severity, detail })),
    },
    schema: verdictSchema(z.enum(Object.keys(parts))),
    maxOutputTokens: 8000,
  };
}
