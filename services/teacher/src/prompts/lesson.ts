import {
  type Assignment,
  assignmentContext,
  type Finding,
  filesText,
  isMilestone,
  lessonsOf,
  passagesText,
  type Round,
  STEPS,
  stepKey,
  Teaching,
} from "@coursewright/contracts";
import type { Prompt } from "@coursewright/models";
import { teachingRules } from "./rules.ts";

const PRACTICE = `## This turn
This is practice for one learner, and "practice" in "this lesson" holds what they got wrong. Work out what they misunderstand, and aim each step at it: say the idea in another way than they met it, and set a new task in which that same mistake would fail. Do not set their old task again. At the level "easier", each step asks for one small thing. At "harder", it joins ideas or meets an edge case.`;

/** The first lesson is the shortest, since the learner is waiting for it. So it is with practice. */
function stepCount({ brief, plan, planned }: Assignment): number {
  return planned.practice || (lessonsOf(plan)[0]?.id === planned.id && planned.kind === "lesson")
    ? STEPS.least
    : brief.steps;
}

/** `findings` are those on an earlier lesson that this one replaces. */
export function lessonPrompt(assignment: Assignment, round: Round, findings: Finding[]): Prompt<Teaching> {
  const { planned, passages, soFar } = assignment;
  return {
    step: stepKey(`lesson/${planned.id}`, round, "steps"),
    role: "teacher",
    instruction: [teachingRules(assignment, ["steps"]), ...(planned.practice ? [PRACTICE] : [])].join("\n\n"),
    context: {
      ...assignmentContext(assignment),
      "number of steps": stepCount(assignment),
      "is a milestone": isMilestone(assignment) || null,
      "project so far": soFar && filesText([...soFar.files, ...soFar.tests]),
      "passages behind the claims": passagesText(passages),
      "what was wrong with an earlier version": findings.length > 0 ? findings.map(({ detail }) => detail) : null,
    },
    schema: Teaching,
    maxOutputTokens: 16_000,
  };
}
