import {
  type Brief,
  type Finding,
  learnerOf,
  objectivesWithClaims,
  type Plan,
  type PlanRepair,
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

const INSTRUCTION = `You plan a learn-by-doing course from finished research. Teachers will write its lessons side by side, each from the plan and the claims of its own objectives, so the plan must fix what each lesson teaches and assumes.

- Plan exactly the given number of lessons, of about 40 minutes each, in units of 2 to 5.
- Every objective is taught by a lesson. A later lesson may take one up again, and then gets its claims too.
- Each objective is proved by the lesson's exercise or by its quiz. Prefer the exercise. Every task needs an objective that an exercise proves.
- Every lesson has one exercise: a small piece of real work that tests can check with no account and no outside service. Each exercise stands alone, with its own files. A lesson about a command has the learner run it.
- A lesson needs only what the learner already knows and what earlier lessons teach. In "teaches", list up to six concepts. In "assumes", list only the three or so that it leans on most, from the "teaches" of earlier lessons, spelled the same. Put a concept's code name in backticks.
- The last lesson of each unit is a "project", whose exercise brings the unit together; it may teach something new too. The course's last is the "capstone" instead: the learner's own goal, built small but whole, and its exercise proves an objective of a task that is "fromLearner". For a certification it is an "exam" instead, which takes up every objective by quiz and has no exercise.
- The learner reads the titles and summaries. Speak to them plainly, and keep ids out of that text.
- Be brief, since the learner is waiting for the plan: a summary is one short sentence, and an exercise is one or two, which say what is built and leave the detail to its teacher.

Pick the runtime in which the subject is best practised. Each has its own tools already, so list only other packages, and in "tools" only other programs. Naming one of ${SERVERS.join(", ")} there gives any runtime that server, running. Never name a version.
${RUNTIMES.map(({ name, purpose }) => `- ${name}: ${purpose}`).join("\n")}
A lesson may name another runtime than the course's, unless the two take different kinds of package. If none fits, give none. The learner then checks each exercise against a checklist, and the quiz proves every objective.`;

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
      tasks: research.tasks,
      "objectives, with their claims": objectivesWithClaims(research),
      "the plan so far": earlier && {
        title: earlier.title,
        summary: earlier.summary,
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
