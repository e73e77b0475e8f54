import { type Brief, type Finding, LIMITS, lessonsOf, type Plan, type Research } from "@coursewright/contracts";
import { blocking } from "../blocking.ts";
import { endsInProjects } from "./ends-in-projects.ts";
import { runtimesFit } from "./runtimes-fit.ts";

export interface PlanWork {
  plan: Plan;
  brief: Brief;
  research: Research;
}

/** A learner who changed the outline may have asked for another length. */
export function mostLessons({ plan, brief }: PlanWork): number {
  return plan.changes.length > 0 ? LIMITS.lessons : brief.lessons;
}

function lessonCount(work: PlanWork): Finding[] {
  const count = lessonsOf(work.plan).length;
  const fits = work.plan.changes.length > 0 ? count <= mostLessons(work) : count === work.brief.lessons;
  return fits
    ? []
    : [
        blocking(
          "plan",
          "lesson-count",
          "plan",
          `The plan has ${count} lessons, and the learner has room for ${mostLessons(work)}.`,
        ),
      ];
}

function objectivesExist({ plan, research }: PlanWork): Finding[] {
  return lessonsOf(plan).flatMap((lesson) =>
    lesson.objectives
      .filter(({ id }) => !research.objectives.some((objective) => objective.id === id))
      .map(({ id }) =>
        blocking(
          "plan",
          "unknown-objective",
          lesson.id,
          `"${lesson.title}" names the objective ${id}, and there is none.`,
        ),
      ),
  );
}

/** A learner who changed the outline may have asked to leave something out. */
function objectivesAreTaught({ plan, research }: PlanWork): Finding[] {
  if (plan.changes.length > 0) return [];
  const taught = new Set(lessonsOf(plan).flatMap((lesson) => lesson.objectives.map(({ id }) => id)));
  return research.objectives
    .filter(({ id }) => !taught.has(id))
    .map(({ id, statement }) => blocking("plan", "objective-not-taught", id, `No lesson teaches "${statement}".`));
}

function lessonsHaveWork({ plan }: PlanWork): Finding[] {
  return lessonsOf(plan)
    .filter(({ kind, exercise }) => kind !== "exam" && !exercise)
    .map(({ id, title }) => blocking("plan", "objective-not-proved", id, `"${title}" needs an exercise.`));
}

function tasksArePractised({ plan, research }: PlanWork): Finding[] {
  if (!plan.toolchain || plan.changes.length > 0 || lessonsOf(plan).every(({ kind }) => kind === "exam")) return [];
  const practised = lessonsOf(plan).flatMap((lesson) =>
    lesson.kind === "exam" ? [] : lesson.objectives.map(({ id }) => id),
  );
  return research.tasks
    .filter(
      (task) =>
        !research.objectives.some((objective) => objective.task === task.id && practised.includes(objective.id)),
    )
    .map(({ id, statement }) =>
      blocking("plan", "task-not-practised", id, `No exercise proves an objective of the task "${statement}".`),
    );
}

function conceptsComeInOrder({ plan }: PlanWork): Finding[] {
  const normal = (concept: string): string => concept.trim().toLowerCase();
  const taught = new Set<string>();
  return lessonsOf(plan).flatMap(({ id, title, assumes, teaches }) => {
    const early = assumes.filter((concept) => !taught.has(normal(concept)));
    for (const concept of teaches) taught.add(normal(concept));
    return early.map((concept) =>
      blocking(
        "plan",
        "concept-out-of-order",
        id,
        `"${title}" assumes "${concept}", which no earlier lesson teaches by that name.`,
      ),
    );
  });
}

function packagesExist({ plan }: PlanWork): Finding[] {
  return plan.unknownPackages.map((name) =>
    blocking("plan", "unknown-package", "plan", `There is no package named ${name}.`),
  );
}

function toolsWork({ plan: { toolFault } }: PlanWork): Finding[] {
  return toolFault ? [blocking("plan", "tools-do-not-work", "plan", toolFault)] : [];
}

const CHECKS = [
  toolsWork,
  lessonCount,
  objectivesExist,
  objectivesAreTaught,
  lessonsHaveWork,
  tasksArePractised,
  endsInProjects,
  conceptsComeInOrder,
  packagesExist,
  runtimesFit,
];

export function checkPlan(work: PlanWork): Finding[] {
  return CHECKS.flatMap((check) => check(work));
}
