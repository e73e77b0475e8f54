import { z } from "zod";
import { Finding, Round } from "./finding.ts";
import { Passage, SkippedPage } from "./passage.ts";

export const Objective = z.object({
  id: z.string(),
  statement: z.string(),
  /** The workplace task that it serves. Such an objective is proved by an exercise. */
  task: z.string().nullable(),
  /** For a certification: the part of the exam that it belongs to, and that part's share. */
  domain: z.object({ title: z.string(), weight: z.number() }).optional(),
});
export type Objective = z.infer<typeof Objective>;

export const WorkplaceTask = z.object({ id: z.string(), statement: z.string(), fromLearner: z.boolean() });
export type WorkplaceTask = z.infer<typeof WorkplaceTask>;

export const Claim = z.object({
  id: z.string(),
  objective: z.string(),
  text: z.string(),
  passages: z.array(z.string()),
});
export type Claim = z.infer<typeof Claim>;

export const Dropped = z.object({ kind: z.enum(["claim", "objective", "task"]), text: z.string(), reason: z.string() });
export type Dropped = z.infer<typeof Dropped>;

/** The key of the course's own research and plan. Research done for one lesson has that lesson's id as its key. */
export const WHOLE_COURSE = "course";

/** A release, and the live official source that names it. */
export const ProvedVersion = z.object({ version: z.string(), source: z.string() });
export type ProvedVersion = z.infer<typeof ProvedVersion>;

export const Research = z.object({
  round: Round,
  /** The findings that sent the work back here. They return to their stage with the new claims. */
  asked: z.array(Finding),
  version: ProvedVersion.nullable(),
  /** What the docs call themselves, proved or not. It chooses the tools' version, and is shown nowhere. */
  docsVersion: z.string().optional(),
  /** The titles of pages that bear on the request, and that no claim cites. */
  further: z.array(z.string()).optional(),
  tasks: z.array(WorkplaceTask),
  objectives: z.array(Objective),
  claims: z.array(Claim),
  /** The passages that the claims cite. */
  passages: z.array(Passage),
  dropped: z.array(Dropped),
  /** How many claim ids are taken, dropped ones included, so that none is used twice. */
  claimsMade: z.int(),
  pagesRead: z.int(),
  pagesSkipped: z.array(SkippedPage),
});
export type Research = z.infer<typeof Research>;

/** What is to be researched. The plan is written from this while the research goes on. */
export const ResearchOutline = z.object({
  /** It has no claims yet. Its passages are those that best match each objective. */
  research: Research,
  areas: z.array(z.object({ objectives: z.array(z.string()), queries: z.array(z.string()) })),
});

/** The start of the step keys for one piece of research. */
export function researchItem(lessonId: string | null): string {
  return lessonId === null ? "research" : `research/${lessonId}`;
}

/** The research as a planner or a reviewer sees it. */
export function objectivesWithClaims({ objectives, claims }: Research): (Objective & { claims: string[] })[] {
  return objectives.map((objective) => ({
    ...objective,
    claims: claims.filter((claim) => claim.objective === objective.id).map(({ text }) => text),
  }));
}
