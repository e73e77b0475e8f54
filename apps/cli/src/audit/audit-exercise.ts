import { exerciseFault, runFindings, shownSolutions, tooManySurvive } from "@coursewright/checks/exercise";
import type { Finding } from "@coursewright/contracts";
import {
  codeOf,
  notesOf,
  type PlacedExercise,
  pinUses,
  placeFolder,
  secretsOf,
  stringsOf,
  verifyPlaced,
} from "@coursewright/exercises/audit";
import type { Sandbox } from "@coursewright/isolation";
import { isByHand, RUNTIMES, runtimeFor, suppliesFile } from "@coursewright/runtimes";
import { type FoundExercise, readExercise } from "./read-exercise.ts";

const NO_TESTS = `No file is named as a test: ${[...new Set(RUNTIMES.map(({ testNames }) => testNames))].join("; ")}.`;

async function leaks(
  { hints, task, recorded }: FoundExercise,
  exercise: PlacedExercise,
  isRecorded: boolean,
): Promise<Finding[]> {
  const { isTestFile } = runtimeFor(exercise.runtime);
  const tests = exercise.starter.filter(({ path }) => isTestFile(path));
  const sources = exercise.starter.filter(({ path }) => !isTestFile(path));
  const secrets = isRecorded
    ? exercise.gaps.map((gap) => ({ name: gap.name, code: codeOf(exercise, gap), stub: gap.text }))
    : await secretsOf(exercise);
  const todos = isRecorded
    ? recorded.map(({ instruction }) => instruction)
    : (await Promise.all(sources.map(notesOf))).flat();
  const places: [string, string[]][] = [
    ["A comment in the starter", todos],
    ["A hint", hints],
    ["A test's message", isByHand(exercise, exercise.starter) ? [] : (await Promise.all(tests.map(stringsOf))).flat()],
    ["The lesson's page", task.split(/^\s*```.*$/m)],
  ];
  return shownSolutions(secrets, places, { exact: !isRecorded });
}

/**
 * An exercise whose gaps are on record gets the very runs of its build, where a reviewer judged the survivors.
 * Any other gets more wrong answers, and is also judged by how many of them survive.
 */
export async function auditExercise(folder: string, sandbox: () => Promise<Sandbox>): Promise<Finding[]> {
  const found = await readExercise(folder);
  if (!found.toolchain) return [exerciseFault("no-tests", NO_TESTS)];
  const { exercise, isRecorded } = await placeFolder(found, found.toolchain);
  const bare = found.toolchain;
  const toolchain = await pinUses(bare, found.uses, async (name) => (await sandbox()).releasesOf(bare, name));
  const runtime = runtimeFor(toolchain.runtime);
  const written = exercise.solution.filter(({ path }) => !suppliesFile(toolchain, path));
  const problems = runtime.problems?.(written, toolchain) ?? [];
  if (problems.length > 0) return problems.map((problem) => exerciseFault("exercise-layout", problem));
  const run = await (await sandbox()).session(toolchain, (session) =>
    verifyPlaced(session, exercise, isRecorded ? "build" : "audit"),
  );
  const isUnreviewed = found.recorded.length === 0;
  return [
    ...runFindings(run),
    ...(isUnreviewed ? tooManySurvive(run) : []),
    ...(await leaks(found, exercise, isRecorded)),
  ];
}
