import { type Claim, citedBy, type Finding, type Research, researchItem, stepKey } from "@coursewright/contracts";
import { ask } from "@coursewright/models";
import { type Job, sideBySide } from "@coursewright/platform";
import { supportPrompt } from "../prompts/support.ts";

const CLAIMS_A_CALL = 25;

/** The third tier of evidence, for claims that passed the other two. Returns a finding for each that fails. */
export async function unsupportedClaims(
  job: Job,
  { round, passages }: Research,
  grounded: Claim[],
): Promise<Finding[]> {
  if (!job.course.options.review) return [];
  const calls = Math.ceil(grounded.length / CLAIMS_A_CALL);
  const batches = Map.groupBy(grounded, (_, index) => Math.floor((index * calls) / grounded.length) + 1);
  const unsupported = await sideBySide(
    [...batches].map(async ([number, batch]) => {
      const step = stepKey(researchItem(job.lessonId), round, `support-${number}`);
      const { verdicts } = await ask(job, supportPrompt(step, batch, citedBy(batch, passages)));
      return verdicts.filter(({ claim, supported }) => !supported && batch.some(({ id }) => id === claim));
    }),
  );
  return unsupported.flat().map(
    ({ claim, reason }): Finding => ({
      check: "not-supported",
      severity: "blocking",
      stage: "research",
      part: claim,
      detail: `Its passages do not support it. ${reason ?? ""}`.trim(),
    }),
  );
}
