import type { Objective } from "./research.ts";

const QUESTIONS = 12;

/** Shares out a count by weight, with the largest remainders rounded up. */
export function apportion(weights: number[], count: number): number[] {
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  const shares = weights.map((weight) => (weight * count) / total);
  const left = count - shares.reduce((sum, share) => sum + Math.floor(share), 0);
  const roundedUp = [...shares.entries()].sort(([, a], [, b]) => (b % 1) - (a % 1)).slice(0, left);
  return shares.map((share, index) => Math.floor(share) + Number(roundedUp.some(([each]) => each === index)));
}

/** How many of a closing exam's questions each domain gets. */
export function examBlueprint(objectives: Objective[]): { domain: string; objectives: string[]; questions: number }[] {
  const domains = [...Map.groupBy(objectives, ({ domain }) => domain?.title ?? "Other")].map(([domain, own]) => ({
    domain,
    objectives: own.map(({ id }) => id),
    weight: own[0]?.domain?.weight ?? 1,
  }));
  const shares = apportion(
    domains.map(({ weight }) => weight),
    QUESTIONS,
  );
  return domains.map(({ domain, objectives: ids }, index) => ({
    domain,
    objectives: ids,
    questions: shares[index] ?? 0,
  }));
}
