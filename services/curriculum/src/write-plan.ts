import { FIRST_ROUND, learnerOf, type Plan, type Round, WHOLE_COURSE } from "@coursewright/contracts";
import { ask, withSkills } from "@coursewright/models";
import { historyOf, type Job, on } from "@coursewright/platform";
import { type PlanWork, planPrompt } from "./prompts/plan.ts";

/** The first plan is written, and its tools are fetched, while the research goes on. */
export const writeFirstPlan = on("research.outlined", async ({ outline }, job) => {
  const { research } = await job.current("outline", outline);
  await draftPlan(job, { round: FIRST_ROUND, earlier: undefined, findings: [], changes: [], research });
});

export const takeTriedPlan = on("plan.tried", async (_, job) => offerForReview(job));

/** A plan is reviewed once its tools are tried and the research is approved. Whichever ends last sends it, and only once. */
function offerForReview(job: Job): void {
  job.atCommit(async (tx, publish) => {
    const history = await historyOf(tx, job.course.id);
    const last = history.findLast(({ name }) => name === "plan.tried" || name === "curriculum.drafted");
    if (last?.name === "plan.tried" && history.some(({ name }) => name === "research.approved")) {
      publish("curriculum.drafted", last.payload);
    }
  });
}

/** Research is approved a second time when a plan sent it back, and that plan is then repaired. */
export const writePlan = on("research.approved", async ({ research }, job) => {
  const { asked, round: researched } = await job.current("vetted-research", research);
  if (researched.revision === 0 && (await job.artifacts.latest("outline"))) return offerForReview(job);
  const earlier = (await job.artifacts.latest("plan"))?.value;
  const round = earlier ? nextRevision(earlier) : FIRST_ROUND;
  await draftPlan(job, { round, earlier, findings: asked, changes: earlier?.changes ?? [] });
});

export const repairPlan = on("curriculum.revise", async ({ draft, findings, next }, job) => {
  const earlier = await job.current("plan", draft);
  await draftPlan(job, { round: next, earlier, findings, changes: earlier.changes });
});

export const changePlan = on("plan.changed", async ({ plan, change }, job) => {
  const earlier = (await job.current("approved-plan", plan)).plan;
  // A change that was given up before it had a draft has used its step keys too.
  const names = (await historyOf(job.db, job.course.id)).map(({ name }) => name);
  const asked = names.slice(names.lastIndexOf("curriculum.drafted")).filter((name) => name === "plan.changed");
  const round = nextRevision(await job.artifacts.need("plan"), asked.length);
  await draftPlan(job, { round, earlier, findings: [], changes: [...earlier.changes, change] });
});

function nextRevision({ round }: Plan, by = 1): Round {
  return { revision: round.revision + by, attempt: 1 };
}

async function draftPlan(job: Job, work: Omit<PlanWork, "brief" | "research"> & Partial<PlanWork>): Promise<void> {
  const brief = await job.artifacts.need("brief");
  const prompt = planPrompt({
    ...work,
    brief,
    research: work.research ?? (await job.artifacts.need("vetted-research")),
  });
  const reply = await ask(job, await withSkills(job, prompt, { item: "plan", about: learnerOf(brief) }));
  const draft = job.save("plan", WHOLE_COURSE, {
    round: work.round,
    title: reply.title,
    summary: reply.summary,
    project: reply.runtime === null ? null : reply.project,
    toolchain: reply.runtime === null ? null : { runtime: reply.runtime, packages: {} },
    named: { packages: reply.packages, tools: reply.tools },
    unknownPackages: [],
    units: reply.units.map(({ title, lessons }, unit) => ({
      id: `u${unit + 1}`,
      title,
      lessons: lessons
        .map((lesson) => lesson && { ...lesson, objectives: lesson.objectives.map((id) => ({ id })) })
        .flatMap((lesson, index) => lesson ?? work.earlier?.units[unit]?.lessons[index] ?? [])
        .map((lesson, index) => ({ ...lesson, id: `u${unit + 1}-l${index + 1}` })),
    })),
    changes: work.changes,
  });
  job.publish(reply.runtime === null ? "plan.tried" : "plan.written", { draft });
}
