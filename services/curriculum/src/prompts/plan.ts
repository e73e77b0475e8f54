import {
  type Brief,
  type Finding,
  learnerOf,
  objectivesWithClaims,
  type Plan,
  type PlanRepair,
  passagesText,
  planReplies,
  type Research,
  type Round,
  stepKey,
} from "@coursewright/contracts";
import type { Prompt } from "@coursewright/models";
import { RUNTIMES } from "@coursewright/runtimes";
import { z } from "zod";

export const PLAN_REPLIES = planReplies(z.enum(RUNTIMES.map(({ name }) => name)));
const SERVERS = RUNTIMES.flatMap(({ server }) => server?.tools[0].name ?? []);

const INSTRUCTION = `You plan a learn-by-doing course. A lesson is a few steps of five minutes, each with one idea and one thing to do in the real tool. Teachers will write the lessons side by side, each from the plan and the facts that research finds for its objectives, so the plan must fix what each lesson teaches and assumes.

- Plan exactly the given number of lessons, in as few units of 3 to 5 as will do.
- Every objective is practised in a lesson, and each lesson has one to three. A later lesson may take one up again.
- A lesson's exercise is a small piece of real work that tests can check with no account and no outside service. A lesson about a command has the learner run it.
- A lesson needs only what the learner already knows and what earlier lessons teach. In "teaches", list at most one concept for each step. In "assumes", list only the two that it leans on most, from the "teaches" of earlier lessons, spelled the same. Put a concept's code name in backticks.
- "project" is the thing that the learner came for, small but whole. They build it in one folder of their own, and at the end it runs with the subject's usual commands. Give null only if the subject leaves no files worth keeping, as with Git, or has no runtime.
- The last lesson of each unit is of the kind "project": a milestone that uses the unit to add to what the project does, and takes nothing away. It may teach something new too. The course's last is the "capstone" instead, which finishes it, and has an objective of a task that is "fromLearner". For a certification it is an "exam" instead, which takes up every objective and has no exercise. Any other lesson is a drill that stands alone, and must not be a milestone's work done early.
- The learner reads the titles and summaries. Speak to them plainly, and keep ids out of that text.
- Be brief, since the learner is waiting for the plan. Leave the detail to the teachers.

Pick the runtime in which the subject is best practised. Each has its own tools already, so list only other packages, and in "tools" only other programs. Naming one of ${SERVERS.join(", ")} there gives any runtime that server, running. Never name a version.
${RUNTIMES.map(({ name, purpose }) => `- ${name}: ${purpose}`).join("\n")}
A lesson may name another runtime than the course's, unless the two take different kinds of package. If none fits, give none. The learner then checks each step against a checklist.`;

const REPAIR = `You wrote "the plan so far". Return it with each finding put right and each of the learner's changes made. Give null for each lesson that stays as it is and where it is. The learner's changes outrank the rules on the number of lessons and on teaching every objective.`;

export interface PlanWork {
  round: Round;
  brief: Brief;
  research: Research;
  earlier: Plan | undefined;
  findings: Finding[];
  changes: string[];
}

export function planPrompt({ round, brief, research, earlier, findings, changes }: PlanWork): Prompt<PlanRepair> {
  return {
    step: stepKey("plan", round, earlier ? "repair" : "write"),
    role: "curriculum",
    instruction: earlier ? `${INSTRUCTION}\n\n${REPAIR}` : INSTRUCTION,
    context: {
      learner: learnerOf(brief),
      "number of lessons": brief.lessons,
      "steps in a lesson": brief.steps,
      tasks: research.tasks,
      objectives: research.claims.length > 0 ? objectivesWithClaims(research) : research.objectives,
      "passages of the docs": research.claims.length > 0 ? null : passagesText(research.passages),
      "the plan so far": earlier && {
        title: earlier.title,
        summary: earlier.summary,
        project: earlier.project,
        runtime: earlier.toolchain?.runtime ?? null,
        packages: [...Object.keys(earlier.toolchain?.packages ?? {}), ...earlier.unknownPackages],
        tools: earlier.named?.tools ?? [],
        units: earlier.units,
      },
      findings: findings.length > 0 ? findings.map(({ part, detail }) => ({ part, detail })) : null,
      "the learner's changes": changes.length > 0 ? changes : null,
    },
    schema: earlier ? PLAN_REPLIES.repair : PLAN_REPLIES.first,
    maxOutputTokens: 6000 + brief.lessons * 500,
  };
}
