import { countOf, fewerLessons, formatUsd, type PlanDecision, type Shortfall } from "@coursewright/contracts";

/** An answer to an outline. */
export interface Way {
  label: string;
  decision: PlanDecision;
  /** The cap to set first. */
  capUsd?: number;
}

/** What a person can do about an outline that needs more than its cap. */
export function waysOut({ lessons, capUsd, otherwise }: Shortfall): Way[] {
  const fewer = {
    label: `Plan it again with ${countOf(lessons, "lesson")}.`,
    decision: { change: fewerLessons(lessons) },
  };
  return [
    ...(lessons > 0 ? [fewer] : []),
    { label: `Raise the cap to ${formatUsd(capUsd)}.`, decision: { accept: true }, capUsd },
    { label: `Keep the outline and the cap. ${otherwise}`, decision: { accept: true } },
  ];
}
