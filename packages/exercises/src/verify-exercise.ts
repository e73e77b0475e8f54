import type { Exercise, ExerciseRun, RunResult, SourceFile, Toolchain } from "@coursewright/contracts";
import type { Session } from "@coursewright/isolation";
import type { Variant } from "@coursewright/runtimes";
import { runtimeFor } from "@coursewright/runtimes";
import { LONG_SHOT } from "@coursewright/runtimes/syntax";
import { placeGaps } from "./layout/place-gaps.ts";
import { type PlacedExercise, withEdits } from "./layout/placed-exercise.ts";
import { makeMutants, sitesOf } from "./mutants/make-mutants.ts";
import { mayReadSource, restyle, solutionAsComment } from "./mutants/source-reading.ts";
import { likelyTrials, tryMutants } from "./mutants/try-mutants.ts";

/** How many mechanical wrong answers are run. `audit` is for an exercise that no reviewer will see. */
const BUDGETS = { build: { usual: 12, slow: 5 }, audit: { usual: 60, slow: 16 } };
/** A run reports at most this many tests. */
const TESTS_TOGETHER = 500;

export type Depth = keyof typeof BUDGETS;

/** Runs every gate that needs no model. The exercise must have no `exerciseProblems`. */
export function verifyExercise(session: Session, exercise: Exercise, toolchain: Toolchain): Promise<ExerciseRun> {
  return verifyPlaced(session, placeGaps(exercise, toolchain), "build");
}

/** Apart from the solution's second run, no set of files runs twice. */
export async function verifyPlaced(session: Session, exercise: PlacedExercise, depth: Depth): Promise<ExerciseRun> {
  const results = new Map<string, RunResult>();
  let ahead = new Map<string, RunResult>();
  async function testOnce(files: SourceFile[], quick = false): Promise<RunResult> {
    const key = keyOf(files);
    const result = results.get(key) ?? ahead.get(key) ?? (await session.test(files, { quick }));
    results.set(key, result);
    return result;
  }

  const solution = await testOnce(exercise.solution);
  const run: ExerciseRun = { solution, starter: solution, gaps: [], again: null, restyled: null, wrong: [] };
  if (solution.outcome !== "passed") return { ...run, starter: await testOnce(exercise.starter) };

  const tests = exercise.solution.filter(({ path }) => runtimeFor(exercise.runtime).isTestFile(path));
  const sites = await sitesOf(exercise, tests);
  const mutants = (await makeMutants(sites)).filter(({ rank }) => depth === "audit" || rank < LONG_SHOT);
  const budget = BUDGETS[depth][runtimeFor(exercise.runtime).isSlow ? "slow" : "usual"];
  const open = exercise.gaps
    .filter(({ required }) => required)
    .map((gap) => ({ gap: gap.name, files: withEdits(exercise.solution, [gap]) }));
  const mistakes = exercise.gaps.flatMap((gap) =>
    gap.wrong.map(({ code, mistake }) => ({
      gap: gap.name,
      mistake,
      files: withEdits(exercise.solution, [{ ...gap, text: code }]),
    })),
  );
  // Other people's tests may count on a process of their own.
  if (depth === "build") {
    const known = [exercise.starter, ...[...open, ...mistakes].map(({ files }) => files)];
    // An open gap needs every test's result, so that a learner's failures can be tied to it.
    const variants = [...known, ...(await likelyTrials(exercise.solution, mutants, budget, known))].map((files) => ({
      files,
      quick: !open.some((gap) => keyOf(gap.files) === keyOf(files)),
    }));
    ahead = await testAhead(session, variants, { files: exercise.solution, tests: solution.tests.length });
  }

  run.starter = await testOnce(exercise.starter);
  run.again = ahead.get(keyOf(exercise.solution)) ?? (await session.test(exercise.solution));
  for (const { gap, files } of open) run.gaps.push({ gap, result: await testOnce(files) });
  if (run.starter.outcome === "passed" || run.again.outcome !== "passed") return run;

  for (const { gap, mistake, files } of mistakes) {
    run.wrong.push({ gap, kind: "teacher", change: mistake, gross: true, result: await testOnce(files, true) });
  }
  if (mayReadSource(tests)) {
    mutants.unshift(solutionAsComment(exercise));
    run.restyled = await testOnce(withEdits(exercise.solution, restyle(sites)), true);
  }
  const mechanical = await tryMutants(exercise.solution, mutants, budget, {
    hasRun: (files) => results.has(keyOf(files)),
    run: (files) => testOnce(files, true),
  });
  return { ...run, wrong: [...run.wrong, ...mechanical] };
}

function keyOf(files: SourceFile[]): string {
  return JSON.stringify(files.toSorted((a, b) => (a.path < b.path ? -1 : 1)));
}

/** The results that the runtime can get cheaply, by testing variants together. The solution's second run ends them. */
async function testAhead(
  session: Session,
  variants: Variant[],
  solution: { files: SourceFile[]; tests: number },
): Promise<Map<string, RunResult>> {
  const distinct = new Map(variants.map((variant) => [keyOf(variant.files), variant]));
  distinct.delete(keyOf(solution.files));
  const room = Math.max(0, Math.floor(TESTS_TOGETHER / solution.tests) - 1);
  const together = [...[...distinct.values()].slice(0, room), { files: solution.files, quick: false }];
  const results = (await session.testTogether?.(together)) ?? [];
  return new Map(together.flatMap(({ files }, index) => (results[index] ? [[keyOf(files), results[index]]] : [])));
}
