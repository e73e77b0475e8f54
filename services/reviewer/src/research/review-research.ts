import { claimIsGrounded, researchCovers } from "@coursewright/checks";
import { type Claim, type Finding, isBlocking, type Research, WHOLE_COURSE } from "@coursewright/contracts";
import { ask, Skipped } from "@coursewright/models";
import { GiveUp, type Job, loadAssignment, on, sideBySide } from "@coursewright/platform";
import { coveragePrompt } from "../prompts/coverage.ts";
import { withoutClaims, withoutUnproved } from "./drop-failures.ts";
import { unsupportedClaims } from "./unsupported-claims.ts";

/** A claim that fails is dropped. What is missing gets one more look, so it cannot use up every try. */
export const reviewResearch = on("research.drafted", async ({ draft, lessonId }, job) => {
  const key = lessonId ?? WHOLE_COURSE;
  const research = await job.current("research", draft);
  const { round } = research;
  const passed = (await job.artifacts.latest("vetted-research", key))?.value.claims ?? [];
  const unvetted = ({ claims }: Research): Claim[] =>
    claims.filter(({ id }) => !passed.some((claim) => claim.id === id));
  const ungrounded = unvetted(research).flatMap((claim) => claimIsGrounded(claim, research.passages));
  const grounded = withoutClaims(research, ungrounded);
  const mayLookAgain = lessonId === null && round.attempt === 1;
  const [unsupported, missing] = await sideBySide([
    unsupportedClaims(job, research, unvetted(grounded)),
    mayLookAgain ? missingFrom(job, grounded) : Promise.resolve([]),
  ]);
  const failures = [...ungrounded, ...unsupported];
  const vetted = withoutClaims(research, failures);

  const gaps = mayLookAgain ? [...researchCovers(vetted), ...missing] : [];
  job.save("research-review", key, { draft, round, findings: [...failures, ...gaps] });
  if (lessonId !== null) return returnToLesson(job, lessonId, vetted);
  if (gaps.some(isBlocking)) {
    job.save("vetted-research", key, vetted);
    const next = { revision: round.revision, attempt: 2 };
    return job.publish("research.revise", { draft, lessonId, findings: gaps.filter(isBlocking), next });
  }
  const approved = withoutUnproved(vetted);
  if (approved.objectives.length === 0) {
    throw new GiveUp("The docs gave no evidence for anything that you asked to learn. Name others with --docs.");
  }
  job.publish("research.approved", { research: job.save("vetted-research", key, approved) });
});

async function missingFrom(job: Job, research: Research): Promise<Finding[]> {
  // Research that a plan sent back was already told what to look for.
  if (!job.course.options.review || research.round.revision > 0 || research.claims.length === 0) return [];
  try {
    const { gaps } = await ask(job, coveragePrompt(await job.artifacts.need("brief"), research));
    return gaps.map((gap): Finding => ({ ...gap, check: "coverage", stage: "research", part: "research" }));
  } catch (error) {
    if (error instanceof Skipped) return [];
    throw error;
  }
}

/** The lesson's next revision has the number of the research that was done for it. */
async function returnToLesson(job: Job, lessonId: string, vetted: Research): Promise<void> {
  job.save("vetted-research", lessonId, vetted);
  const shipped = await job.artifacts.latest("approved-lesson", lessonId);
  const draft = shipped?.value.draft ?? (await job.artifacts.latest("lesson-review", lessonId))?.value.draft;
  if (!draft) {
    if (vetted.claims.length + (await loadAssignment(job.artifacts, lessonId)).claims.length === 0) {
      throw new GiveUp("The docs gave no evidence for it, so no lesson was paid for.");
    }
    return job.publish("lesson.assigned", { lessonId });
  }
  job.publish("lesson.revise", { lessonId, draft, findings: vetted.asked, next: vetted.round });
}
