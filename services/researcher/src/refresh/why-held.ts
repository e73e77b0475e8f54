import { countOf } from "@coursewright/contracts";
import type { Fact } from "./take-stock.ts";

const MISSING_SHARE = 1 / 4;
const STALE_SHARE = 1 / 2;
/** In a course of a few facts, one edit changes most of them. */
const FEW = 3;

/** Docs that have lost this much are more likely the wrong docs, or out of reach, than a new edition. */
export function whyHeld(cited: Fact[]): string | null {
  const facts = [...new Set(cited)].filter(({ wasWithdrawn }) => !wasWithdrawn);
  const missing = facts.filter(({ stale, isUnchecked }) => isUnchecked || stale?.state === "vanished").length;
  const stale = facts.filter((fact) => fact.stale).length;
  const of = `of the course's ${countOf(facts.length, "fact")}`;
  if (missing > facts.length * MISSING_SHARE) return `${missing} ${of} could not be found in these docs.`;
  if (stale > facts.length * STALE_SHARE && stale > FEW) return `These docs differ on ${stale} ${of}.`;
  return null;
}
