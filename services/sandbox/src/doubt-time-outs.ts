import type { LessonRun } from "@coursewright/contracts";
import { Postpone } from "@coursewright/platform";
import { WHILE_OVERLOADED } from "@coursewright/runtimes";

const RERUNS = 3;
const RERUN_AFTER_MS = 60_000;

export type Results = Omit<LessonRun, "draft" | "isolation">;

/** Wrong answers are left out: many of them never end. */
function hasDoubtfulTimeOut({ programs, exercise, second }: Results): boolean {
  const gaps = exercise?.gaps.map(({ result }) => result) ?? [];
  const tests = [exercise?.solution, exercise?.again, exercise?.restyled, second?.result, ...gaps];
  return [...programs.map(({ output }) => output), ...tests.flatMap((result) => result?.diagnostics)].some((text) =>
    text?.includes(WHILE_OVERLOADED),
  );
}

/**
 * The time limit is the same under any load, so on an overloaded machine a lesson's time-out may be the machine's fault,
 * and its repair paid for in vain. The check that this returns sends such a job away, to run again later.
 */
export function doubtTimeOuts(): (draft: string, results: Results) => void {
  const reruns = new Map<string, number>();
  return (draft, results) => {
    const count = reruns.get(draft) ?? 0;
    reruns.delete(draft);
    if (count === RERUNS || !hasDoubtfulTimeOut(results)) return;
    reruns.set(draft, count + 1);
    throw new Postpone("A run timed out while the machine was overloaded.", RERUN_AFTER_MS);
  };
}
