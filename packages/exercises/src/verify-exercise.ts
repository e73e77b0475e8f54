import {
  type Exercise,
  type ExerciseRun,
  isStepId,
  type ProjectSoFar,
  type RunResult,
  type SourceFile,
  type Toolchain,
} from "@coursewright/contracts";
import type { Session } from "@coursewright/isolation";
import { isByHand, placeOfError, runtimeFor, supportFiles, upToStep } from "@coursewright/runtimes";
import { type Edit, LONG_SHOT } from "@coursewright/runtimes/syntax";
import { placeGaps } from "./layout/place-gaps.ts";
import { laterSteps, type PlacedExercise, whileOn, withEdits } from "./layout/placed-exercise.ts";
import { makeMutants, sitesOf } from "./mutants/make-mutants.ts";
import { mayReadSource, restyle, solutionAsComment } from "./mutants/source-reading.ts";
import { likelyTrials, tryMutants } from "./mutants/try-mutants.ts";
import { keyOf, testAhead } from "./test-ahead.ts";

/** How many mechanical wrong answers are run. `audit` is for an exercise that no reviewer will see. */
const BUDGETS = { build: { usual: 12, slow: 5 }, audit: { usual: 60, slow: 16 } };

export type Depth = keyof typeof BUDGETS;

/** Runs every gate that needs no model. The exercise must have no `exerciseProblems`. */
export async function verifyExercise(
  session: Session,
  exercise: Exercise,
  toolchain: Toolchain,
  soFar: ProjectSoFar | null = null,
): Promise<ExerciseRun> {
  const run = await verifyPlaced(session, { ...placeGaps(exercise, toolchain), kept: soFar?.kept ?? [] }, "build");
  if (!soFar || run.solution.outcome !== "passed") return run;
  return { ...run, before: await session.test([...soFar.files, ...exercise.tests, ...supportFiles(toolchain)]) };
}

/** Apart from the solution's second run, no set of files runs twice. A step's gap is judged by that step's tests. */
export async function verifyPlaced(session: Session, exercise: PlacedExercise, depth: Depth): Promise<ExerciseRun> {
  const inSteps = exercise.gaps.length > 0 && exercise.gaps.every(({ name }) => isStepId(name));
  const results = new Map<string, RunResult>();
  let ahead = new Map<string, RunResult>();
  async function testOnce(files: SourceFile[], quick = false): Promise<RunResult> {
    const result = results.get(keyOf(files)) ?? (await session.test(files, { quick }));
    results.set(keyOf(files), result);
    return result;
  }

  const solution = await testOnce(exercise.solution);
  const run: ExerciseRun = {
    solution,
    starter: solution,
    gaps: [],
    steps: [],
    before: null,
    again: null,
    restyled: null,
    wrong: [],
  };
  if (solution.outcome !== "passed") return { ...run, starter: await testOnce(exercise.starter) };

  const tests = exercise.solution.filter(({ path }) => runtimeFor(exercise.runtime).isTestFile(path));
  const stepped = {
    gaps: exercise.gaps.map((gap) => ({ ...gap, tolerated: [] as string[] })),
    kept: exercise.kept ?? [],
  };
  const narrowed = (gap: string | null, result: RunResult, files: SourceFile[]): RunResult =>
    inSteps && gap ? upToStep(stepped, gap, result, files) : result;
  /** A result from `ahead` may not have been compiled, or had every test, so it is good only as a failure. */
  async function judged(gap: string | null, files: SourceFile[], quick = !inSteps): Promise<RunResult> {
    const early = ahead.get(keyOf(files));
    if (early && (!inSteps || !/^(passed|no-tests)$/.test(narrowed(gap, early, files).outcome)))
      results.set(keyOf(files), results.get(keyOf(files)) ?? early);
    return narrowed(gap, await testOnce(files, quick), files);
  }

  for (const gap of inSteps ? stepped.gaps : []) {
    const files = whileOn(exercise, gap.name);
    const whole = await testOnce(files);
    const places = whole.outcome === "type-error" ? whole.diagnostics.map(placeOfError) : [];
    gap.tolerated = places.filter((place) => tests.some(({ path }) => place.startsWith(path)));
    run.steps.push({ gap: gap.name, tolerated: gap.tolerated, result: narrowed(gap.name, whole, files) });
  }

  const sites = await sitesOf(exercise, tests);
  // By hand, a later step's commands may make good what an earlier one left out, so they are not run.
  const stopAfter = (gap: string | null): Edit[] =>
    gap && isByHand(exercise, exercise.solution) ? laterSteps(exercise, gap) : [];
  const mutants = (await makeMutants(sites))
    .filter(({ rank }) => depth === "audit" || rank < LONG_SHOT)
    .map((mutant) => ({ ...mutant, edits: [...mutant.edits, ...stopAfter(mutant.gap)] }));
  const budget = BUDGETS[depth][runtimeFor(exercise.runtime).isSlow ? "slow" : "usual"];
  const open = exercise.gaps
    .filter(({ required }) => required)
    .map((gap) => ({ gap: gap.name, files: whileOn(exercise, gap.name, gap.text) }));
  const mistakes = exercise.gaps.flatMap(({ name, wrong }) =>
    wrong.map(({ code, mistake }) => ({ gap: name, mistake, files: whileOn(exercise, name, code) })),
  );
  // Other people's tests may count on a process of their own.
  if (depth === "build") {
    const known = [{ gap: open[0]?.gap ?? null, files: exercise.starter }, ...open, ...mistakes];
    const likely = await likelyTrials(exercise.solution, mutants, budget, known);
    // An open gap needs every test's result, so that a learner's failures can be tied to it. So does a step's mistake.
    const needsAll = (files: SourceFile[]): boolean =>
      (inSteps ? known : open).some((each) => keyOf(each.files) === keyOf(files));
    const trials = [...known, ...likely]
      .filter(({ files }) => !results.has(keyOf(files)))
      .map(({ gap, files }) => ({ files, quick: !needsAll(files), step: inSteps ? gap : null }));
    ahead = await testAhead(session, trials, { files: exercise.solution, result: solution, kept: stepped.kept });
  }

  run.starter = await judged(inSteps ? (open[0]?.gap ?? null) : null, exercise.starter, false);
  run.again = ahead.get(keyOf(exercise.solution)) ?? (await session.test(exercise.solution));
  for (const { gap, files } of open) run.gaps.push({ gap, result: await judged(gap, files, false) });
  if ((!inSteps && run.starter.outcome === "passed") || run.again.outcome !== "passed") return run;

  for (const { gap, mistake, files } of mistakes) {
    run.wrong.push({ gap, kind: "teacher", change: mistake, gross: true, result: await judged(gap, files) });
  }
  if (mayReadSource(tests)) {
    mutants.unshift(solutionAsComment(exercise));
    run.restyled = await testOnce(withEdits(exercise.solution, restyle(sites)), true);
  }
  const mechanical = await tryMutants(exercise.solution, mutants, budget, {
    hasRun: (files) => results.has(keyOf(files)),
    run: (files, gap) => judged(gap, files),
  });
  return { ...run, wrong: [...run.wrong, ...mechanical] };
}
