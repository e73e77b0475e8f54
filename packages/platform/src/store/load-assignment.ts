import { type Assignment, assignmentFor, milestonesOf, type Plan, type ProjectSoFar } from "@coursewright/contracts";
import { toolchainOf } from "@coursewright/runtimes";
import type { Artifacts } from "./artifacts.ts";

const MARKER = /^.*<\/?gap( [^<>]*)?>.*\n/gm;

/** A milestone that did not ship whole is not built on, since a learner's project may lack what it adds. */
async function projectBefore(artifacts: Artifacts, plan: Plan, lessonId: string): Promise<ProjectSoFar | null> {
  const ids = milestonesOf(plan).map(({ id }) => id);
  let soFar: ProjectSoFar | null = null;
  for (const id of ids.slice(0, Math.max(0, ids.indexOf(lessonId)))) {
    const lesson = (await artifacts.latest("approved-lesson", id))?.value;
    if (!lesson?.exercise || !("steps" in lesson) || !lesson.milestone) continue;
    const { exercise, milestone, run, steps, problems } = lesson;
    // The first milestone's starter holds the code of any step that was withheld.
    if (soFar && problems.some(({ part }) => part.startsWith("step-"))) continue;
    const earlierTasks: string[] = soFar?.tasks ?? [];
    const files = exercise.files.map(({ path, content }) => ({ path, content: content.replace(MARKER, "") }));
    soFar = {
      ...{ first: milestone.first, files, tests: exercise.tests },
      kept: run?.exercise?.solution.tests.map(({ name }) => name) ?? [],
      tasks: [...earlierTasks, ...steps.map(({ task }) => task)],
      solvers: run?.second?.result.outcome === "passed" ? run.second.files : files,
    };
  }
  return soFar;
}

export async function loadAssignment(artifacts: Artifacts, lessonId: string): Promise<Assignment> {
  const { plan, problems, advice } = await artifacts.need("approved-plan");
  return assignmentFor(lessonId, {
    brief: await artifacts.need("brief"),
    plan,
    toolchain: toolchainOf(plan, lessonId),
    advice: [...problems, ...advice],
    research: await artifacts.need("vetted-research"),
    extra: (await artifacts.latest("vetted-research", lessonId))?.value,
    soFar: await projectBefore(artifacts, plan, lessonId),
  });
}
