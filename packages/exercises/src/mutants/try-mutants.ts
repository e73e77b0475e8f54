import { isDeepStrictEqual } from "node:util";
import type { RunResult, SourceFile, WrongAnswerRun } from "@coursewright/contracts";
import type { Mutant } from "@coursewright/runtimes/syntax";
import { countErrors } from "@coursewright/runtimes/syntax";
import { withEdits } from "../layout/placed-exercise.ts";
import { parse } from "../parse.ts";

/** A run that ends at a limit takes as long as this many others. */
const COST_OF_A_LIMIT = 20;

export interface Trials {
  hasRun(files: SourceFile[]): boolean;
  run(files: SourceFile[], gap: string | null): Promise<RunResult>;
}

async function breaksSyntax(before: SourceFile[], after: SourceFile[]): Promise<boolean> {
  for (const [index, file] of after.entries()) {
    const original = before[index];
    if (!original || original.content === file.content) continue;
    if (countErrors(await parse(file)) > countErrors(await parse(original))) return true;
  }
  return false;
}

/** Runs mutants in order until the budget is spent. It counts runs, not seconds, so every machine tries the same ones. */
export async function tryMutants(
  solution: SourceFile[],
  mutants: Mutant[],
  budget: number,
  trials: Trials,
): Promise<WrongAnswerRun[]> {
  const runs: WrongAnswerRun[] = [];
  const provedWeak = new Set<string | undefined>();
  let left = budget;
  for (const { edits, family, gap, kind, change, gross } of mutants) {
    if (left <= 0) break;
    if (family !== undefined && provedWeak.has(family)) continue;
    const files = withEdits(solution, edits);
    if (trials.hasRun(files) || (await breaksSyntax(solution, files))) continue;
    const result = await trials.run(files, gap);
    left -= result.outcome === "limit" ? COST_OF_A_LIMIT : 1;
    if (result.outcome === "passed") provedWeak.add(family);
    runs.push({ gap, kind, change, gross, result });
  }
  return runs;
}

interface InGap {
  gap: string | null;
  files: SourceFile[];
}

/** What `tryMutants` runs if every mutant fails. */
export async function likelyTrials(
  solution: SourceFile[],
  mutants: Mutant[],
  budget: number,
  known: InGap[],
): Promise<InGap[]> {
  const all = [...known];
  await tryMutants(solution, mutants, budget, {
    hasRun: (files) => all.some((other) => isDeepStrictEqual(other.files, files)),
    async run(files, gap) {
      all.push({ gap, files });
      return { outcome: "failed", tests: [], diagnostics: [] };
    },
  });
  return all.slice(known.length);
}
