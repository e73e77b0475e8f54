import { type Brief, learnerOf } from "./brief.ts";
import type { SourceFile } from "./exercise.ts";
import type { Finding } from "./finding.ts";
import type { Passage } from "./passage.ts";
import { lessonsOf, milestonesOf, type Plan, type PlannedLesson } from "./plan.ts";
import type { Claim, Objective, Research, WorkplaceTask } from "./research.ts";
import type { Toolchain } from "./toolchain.ts";

/** The project as the milestones before one left it. */
export interface ProjectSoFar {
  /** The lesson that began it. */
  first: string;
  /** The reference, with no markers. */
  files: SourceFile[];
  tests: SourceFile[];
  /** The names of those tests. */
  kept: string[];
  tasks: string[];
  /** The solver's own code, which it takes further in each milestone. */
  solvers: SourceFile[];
}

/** All that one lesson is written from and judged against. */
export interface Assignment {
  brief: Brief;
  /** Its toolchain is this lesson's. */
  plan: Plan;
  planned: PlannedLesson;
  objectives: Objective[];
  /** The workplace tasks that its objectives serve. */
  tasks: WorkplaceTask[];
  claims: Claim[];
  passages: Passage[];
  /** What the plan's reviewer said of this lesson. */
  advice: string[];
  /** Null unless it is a milestone that builds on another. */
  soFar: ProjectSoFar | null;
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
    soFar?: ProjectSoFar | null;
  },
): Assignment {
  const { brief, plan, research, extra } = from;
  const planned = lessonsOf(plan).find(({ id }) => id === lessonId);
  if (!planned) throw new Error(`The plan has no lesson ${lessonId}.`);
  const objectives = planned.objectives.flatMap(({ id }) =>
    research.objectives.filter((objective) => objective.id === id),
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
    soFar: from.soFar ?? null,
  };
}

/** The passages that the claims cite, each once, in order of first citation. */
export function citedBy(claims: Claim[], passages: Passage[]): Passage[] {
  const byId = new Map(passages.map((passage) => [passage.id, passage]));
  return [...new Set(claims.flatMap((claim) => claim.passages))].flatMap((id) => byId.get(id) ?? []);
}

export function isMilestone({ plan, planned }: Pick<Assignment, "plan" | "planned">): boolean {
  return milestonesOf(plan).some(({ id }) => id === planned.id);
}

/** A sitting of a quiz has three questions at least, and no two of one set. The rest are for a retake and a review. */
export function questionsEach({ objectives, plan }: Pick<Assignment, "objectives" | "plan">): {
  asked: number;
  sets: number;
  typed: number;
} {
  const asked = Math.ceil(3 / objectives.length);
  return plan.toolchain
    ? { asked, sets: Math.max(1, asked - 1), typed: Math.min(2, asked) }
    : { asked, sets: asked, typed: 0 };
}

/** The assignment as a model sees it. What all lessons share comes first, so that caches hit. */
export function assignmentContext(assignment: Assignment): Record<string, unknown> {
  const { brief, plan, planned, objectives, tasks, claims, advice } = assignment;
  return {
    learner: { ...learnerOf(brief), changesToThePlan: plan.changes },
    "packages installed": plan.toolchain?.packages,
    "the course's project": plan.project,
    "all lessons, in order": lessonsOf(plan).map(({ id, title, teaches, kind, exercise }) => ({
      ...{ id, title, teaches },
      ...(plan.project && kind !== "lesson" && { milestone: exercise }),
    })),
    "this lesson": { ...planned, objectives: objectives.map(({ id, statement }) => ({ id, statement })) },
    "advice from the plan's reviewer": advice.length > 0 ? advice : null,
    "tasks at work": tasks.length > 0 ? tasks.map(({ statement }) => statement) : null,
    claims: claims.map(({ id, text }) => ({ id, text })),
  };
}
