import { type Finding, isBlocking, type Review, type Round } from "@coursewright/contracts";

export const MAX_TRIES = 3;

function signature({ findings }: Review): string {
  return JSON.stringify(
    findings
      .filter(isBlocking)
      .map(({ check, part, detail }) => [check, part, detail])
      .sort(),
  );
}

/** The reviews of one item's tries at its current revision, oldest first, ending with `latest`. */
export function triesOf(earlier: Review[], latest: Review): Review[] {
  return [...earlier.filter(({ round }) => round.revision === latest.round.revision), latest];
}

/**
 * The round of the next try, if there is to be one: an item gets three, and fewer once its findings stop changing. A
 * lesson whose tests were tightened against a shortcut gets one more, since tighter tests may fail a fair answer.
 */
export function nextTry(tries: Review[]): Round | undefined {
  const [latest, before] = tries.toReversed();
  const most =
    MAX_TRIES + Number(tries.some(({ findings }) => findings.some(({ check }) => check === "shortcut-passes")));
  if (!latest?.findings.some(isBlocking) || latest.round.attempt >= most) return undefined;
  if (before && signature(before) === signature(latest)) return undefined;
  return { revision: latest.round.revision, attempt: latest.round.attempt + 1 };
}

/** The try whose blocking findings cost least, and the latest of those. */
export function bestTry(tries: Review[], costOf: (blocking: Finding[]) => number): Review {
  const cost = ({ findings }: Review): number => costOf(findings.filter(isBlocking));
  return tries.reduce((best, review) => (cost(review) <= cost(best) ? review : best));
}

export function needsResearch(findings: Finding[]): boolean {
  return findings.some((finding) => isBlocking(finding) && finding.stage === "research");
}
