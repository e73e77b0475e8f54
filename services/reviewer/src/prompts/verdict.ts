import { type Finding, Severity, type Stage } from "@coursewright/contracts";
import { z } from "zod";

export const SEVERITY_RULE = `A finding is "blocking" only when the learner would be misled, stuck or left short of their goal. Anything else is "advice", and matters of taste are not worth a finding. Sound work gets no finding: an empty list is a good answer. Each finding quotes or names its evidence, and says what would put it right, in two or three sentences.`;

export interface Verdict {
  findings: { severity: Finding["severity"]; part: string; needsResearch: boolean; detail: string }[];
}

export function verdictSchema(part: z.ZodType<string>): z.ZodType<Verdict> {
  const finding = z.object({
    severity: Severity,
    part,
    needsResearch: z.boolean().describe("True only when it cannot be put right without facts that no claim gives."),
    detail: z.string().min(1).max(1000),
  });
  return z.object({ findings: z.array(finding).max(10) });
}

export function findingsOf({ findings }: Verdict, stage: Stage): Finding[] {
  return findings.map(({ severity, part, needsResearch, detail }) => ({
    check: "model-review",
    severity,
    stage: needsResearch ? "research" : stage,
    part,
    detail,
  }));
}
