import type { RunResult, SourceFile } from "@coursewright/contracts";
import type { Session } from "@coursewright/isolation";
import { stepOfTest, type Variant } from "@coursewright/runtimes";

/** A run reports at most this many tests. */
const TESTS_TOGETHER = 500;

export interface Trial extends Omit<Variant, "skip"> {
  /** The step that judges it, so that later steps' tests are left out. With `quick`, all but its own are. */
  step: string | null;
}

export interface Solved {
  files: SourceFile[];
  result: RunResult;
  kept: string[];
}

export function keyOf(files: SourceFile[]): string {
  return JSON.stringify(files.toSorted((a, b) => (a.path < b.path ? -1 : 1)));
}

/**
 * The results that the runtime can get cheaply, by testing variants together. The solution's second run ends them. A
 * result that left tests out is good only as a failure.
 */
export async function testAhead(session: Session, trials: Trial[], solved: Solved): Promise<Map<string, RunResult>> {
  const names = solved.result.tests.map(({ name }) => name);
  function variantOf({ files, quick, step }: Trial): Variant {
    const isLeftOut = (owner = ""): boolean => step !== null && (quick ? owner !== step : owner > step);
    return { files, quick, skip: names.filter((name) => isLeftOut(stepOfTest(name, solved.kept))) };
  }
  const distinct = new Map(trials.toReversed().map((trial) => [keyOf(trial.files), trial]));
  distinct.delete(keyOf(solved.files));
  const all = trials.filter((trial) => distinct.get(keyOf(trial.files)) === trial);
  const room = Math.floor(TESTS_TOGETHER / names.length) - 1 - new Set(all.flatMap(({ step }) => step ?? [])).size;
  const ahead = new Map<string, RunResult>();
  for (let from = 0; room > 0 && from < all.length; from += room) {
    const chosen = all.slice(from, from + room);
    // A step's tests may count on those before them, so the solution shows that they pass by themselves.
    const alone = [...new Set(chosen.flatMap(({ step, quick }) => (quick && step) || []))];
    const proofs = [...alone, null].map((step) => ({ files: solved.files, quick: step !== null, step }));
    const results = (await session.testTogether?.([...chosen, ...proofs].map(variantOf))) ?? [];
    const again = results.at(-1);
    if (!again) {
      // Slow tests, run in full for some variants, may have used up the time. The quick variants run only a few.
      const rest = all.slice(from).filter(({ quick }) => quick);
      const isWorthIt = session.testTogether && rest.length > 1 && chosen.some(({ quick }) => !quick);
      return isWorthIt ? new Map([...ahead, ...(await testAhead(session, rest, solved))]) : ahead;
    }
    ahead.set(keyOf(solved.files), again);
    const unproved = alone.filter((_, index) => results[chosen.length + index]?.outcome !== "passed");
    for (const [index, { files, quick, step }] of chosen.entries()) {
      const result = results[index];
      if (result && !(quick && step && unproved.includes(step))) ahead.set(keyOf(files), result);
    }
  }
  return ahead;
}
