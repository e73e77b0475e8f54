import { type Finding, isBlocking } from "@coursewright/contracts";
import type { Case } from "./cases.ts";

export interface Reviewed extends Case {
  findings: Finding[];
}

interface Rate {
  count: number;
  of: number;
}

export interface Score {
  ok: boolean;
  caught: Rate & { byCode: number; byModel: number };
  /** Sound work that was sent back, and sound claims that were dropped. */
  falseAlarms: { work: Rate; claims: Rate };
  missed: string[];
  alarms: string[];
}

export const TARGETS = { caught: 0.9, falseAlarms: 0.1 };
const MODEL_CHECKS = ["model-review", "not-supported", "coverage"];

/** `claims` are the ids of the good research's claims. A claim with no fault in it is sound in every case. */
export function score(reviewed: Reviewed[], claims: string[]): Score {
  const blocking = ({ findings }: Reviewed): Finding[] => findings.filter(isBlocking);
  const faults = reviewed.flatMap((each) =>
    each.faults.map(({ what, parts }) => ({
      what: `${each.work}: ${what}`,
      checks: blocking(each).flatMap(({ part, check }) => (parts.includes(part) ? check : [])),
    })),
  );
  const caught = faults.filter(({ checks }) => checks.length > 0);
  const byCode = caught.filter(({ checks }) => checks.some((check) => !MODEL_CHECKS.includes(check))).length;

  const sound = reviewed.filter((each) => each.faults.length === 0);
  const sentBack = sound.map((each) =>
    blocking(each)
      .filter(({ part }) => !claims.includes(part))
      .map((finding) => ({ ...finding, part: `${each.work} ${finding.part}` })),
  );
  const dropped = reviewed
    .filter(({ work }) => work === "research")
    .flatMap((each) =>
      claims
        .filter((id) => !each.faults.some(({ parts }) => parts.includes(id)))
        .map((id) => blocking(each).filter(({ part }) => part === id)),
    );
  const rate = (items: Finding[][]): Rate => ({
    count: items.filter((found) => found.length > 0).length,
    of: items.length,
  });
  const falseAlarms = { work: rate(sentBack), claims: rate(dropped) };
  return {
    ok:
      caught.length >= faults.length * TARGETS.caught &&
      Object.values(falseAlarms).every(({ count, of }) => count <= of * TARGETS.falseAlarms),
    caught: { count: caught.length, of: faults.length, byCode, byModel: caught.length - byCode },
    falseAlarms,
    missed: faults.filter(({ checks }) => checks.length === 0).map(({ what }) => what),
    alarms: [...sentBack, ...dropped].flat().map(({ part, detail }) => `${part}: ${detail}`),
  };
}
