import { type Brief, learnerOf } from "./brief.ts";
import { examBlueprint } from "./exam.ts";
import type { Finding } from "./finding.ts";
import type { Passage } from "./passage.ts";
import { lessonsOf, type Plan, type PlannedLesson } from "./plan.ts";
import type { Claim, Objective, Research, WorkplaceTask } from "./research.ts";
import type { Toolchain } from "./toolchain.ts";

/** All that one lesson is written from and judged against. */
export interface Assignment {
  brief: Brief;
  /** Its toolchain is this lesson's. */
  plan: Plan;
  planned: PlannedLesson;
  objectives: (Objective & { provedBy: "exercise" | "quiz" })[];
  /** The workplace tasks that its objectives serve. */
  tasks: WorkplaceTask[];
  claims: Claim[];
  passages: Passage[];
  /** What the plan's reviewer said of this lesson. */
  advice: string[];
}

/** `toolchain` and `extra`, the research that was done for it alone, are this lesson's. */
export function assignmentFor(
  lessonId: string,
  from: {
    brief: Brief;
    plan: Plan;
    toolchain: Toolchain | null;
    research: Research;
    extra: Research | undefined;
    advice?: Finding[];
  },
): Assignment {
  const { brief, plan, research, extra } = from;
  const planned = lessonsOf(plan).find(({ id }) => id === lessonId);
  if (!planned) throw new Error(`The plan has no lesson ${lessonId}.`);
  const objectives = planned.objectives.flatMap(({ id, provedBy }) =>
    research.objectives.filter((objective) => objective.id === id).map((objective) => ({ ...objective, provedBy })),
  );
  const own = research.claims.filter((claim) => objectives.some(({ id }) => id === claim.objective));
  const claims = [...own, ...(extra?.claims ?? [])];
  return {
    brief,
    plan: { ...plan, toolchain: from.toolchain },
    planned,
    objectives,
    tasks: research.tasks.filter(({ id }) => objectives.some(({ task }) => task === id)),
    claims,
    passages: citedBy(claims, [...research.passages, ...(extra?.passages ?? [])]),
    advice: (from.advice ?? []).filter(({ part }) => part === lessonId).map(({ detail }) => detail),
  };
}

/** The passages that the claims cite, each once, in order of first citation. */
export function citedBy(claims: Claim[], passages: Passage[]): Passage[] {
  const byId = new Map(passages.map((passage) => [passage.id, passage]));
  return [...new Set(claims.flatMap((claim) => claim.passages))].flatMap((id) => byId.get(id) ?? []);
}

/** The assignment as a model sees it. What all lessons share comes first, so that caches hit. */
export function assignmentContext(assignment: Assignment): Record<string, unknown> {
  const { brief, plan, planned, objectives, tasks, claims, advice } = assignment;
  return {
    learner: { ...learnerOf(brief), changesToThePlan: plan.changes },
    "packages installed": plan.toolchain?.packages,
    "all lessons, in order": lessonsOf(plan).map(({ id, title, teaches }) => ({ id, title, teaches })),
    "this lesson": {
      ...planned,
      objectives: objectives.map(({ id, statement, provedBy }) => ({ id, statement, provedBy })),
    },
    "advice from the plan's reviewer": advice.length > 0 ? advice : null,
    "tasks at work": tasks.length > 0 ? tasks.map(({ statement }) => statement) : null,
    "questions for each part of the exam": planned.kind === "exam" ? examBlueprint(objectives) : null,
    claims: claims.map(({ id, text }) => ({ id, text })),
  };
}
