import { checkPlan, mostLessons, type PlanWork } from "@coursewright/checks";
import { type Finding, isBlocking, lessonsOf, type Plan, WHOLE_COURSE } from "@coursewright/contracts";
import { ask } from "@coursewright/models";
import { GiveUp, on } from "@coursewright/platform";
import { planReviewPrompt } from "../prompts/plan-review.ts";
import { findingsOf } from "../prompts/verdict.ts";
import { bestTry, needsResearch, nextTry, triesOf } from "../tries.ts";

const MAX_RETURNS_TO_RESEARCH = 2;
const COSTS: Record<string, number | undefined> = { "model-review": 1, "tools-do-not-work": 1e6 };

export const reviewPlan = on("curriculum.drafted", async ({ draft }, job) => {
  const plan = await job.current("plan", draft);
  const research = await job.artifacts.need("vetted-research");
  const work = { plan, research, brief: await job.artifacts.need("brief") };
  const faults = checkPlan(work);
  const findings =
    faults.length > 0 || !job.course.options.review
      ? faults
      : findingsOf(await ask(job, planReviewPrompt(work)), "plan");

  const review = { draft, round: plan.round, findings };
  const earlier = (await job.artifacts.versions("plan-review")).map(({ value }) => value);
  job.save("plan-review", WHOLE_COURSE, review);
  if (needsResearch(findings) && research.round.revision < MAX_RETURNS_TO_RESEARCH) {
    const next = { revision: research.round.revision + 1, attempt: 1 };
    return job.publish("research.revise", { draft, lessonId: null, findings: findings.filter(isBlocking), next });
  }
  const tries = triesOf(earlier, review);
  const next = nextTry(tries);
  if (next) return job.publish("curriculum.revise", { draft, findings, next });

  const best = bestTry(tries, costOf);
  const kept = teachable({ ...work, plan: await job.artifacts.byId("plan", best.draft) });
  if (lessonsOf(kept).length === 0) throw new GiveUp("No plan taught any of the objectives. Try another model.");
  if (kept.toolFault) throw new GiveUp(`No plan had tools that work, so no lesson was paid for. ${kept.toolFault}`);
  const approved = job.save("approved-plan", WHOLE_COURSE, {
    plan: kept,
    problems: best.findings.filter(isBlocking),
    advice: best.findings.filter((finding) => !isBlocking(finding)),
  });
  job.publish("curriculum.approved", { plan: approved });
});

/** No model saw a plan that failed a code check, so its findings are only the start of its faults. */
function costOf(blocking: Finding[]): number {
  return blocking.reduce((sum, { check }) => sum + (COSTS[check] ?? 100), 0);
}

/** Without the lessons that have no real objective, or that the learner has no room for. */
function teachable(work: PlanWork): Plan {
  const known = new Set(work.research.objectives.map(({ id }) => id));
  const kept = lessonsOf(work.plan)
    .filter(({ objectives }) => objectives.some(({ id }) => known.has(id)))
    .slice(0, mostLessons(work));
  const units = work.plan.units.map((unit) => ({
    ...unit,
    lessons: unit.lessons.filter((each) => kept.includes(each)),
  }));
  return { ...work.plan, units: units.filter(({ lessons }) => lessons.length > 0) };
}
