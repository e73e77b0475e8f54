import {
  type Answered,
  type Exercise,
  type ExerciseRun,
  type LessonRun,
  type ProjectSoFar,
  type RunResult,
  type SourceFile,
  stepId,
  type Toolchain,
} from "@coursewright/contracts";
import type { Session } from "@coursewright/isolation";
import { runtimeFor, suppliesFile, supportFiles, upToStep } from "@coursewright/runtimes";
import { indented, placeGaps } from "./layout/place-gaps.ts";
import { codeOf, whileOn } from "./layout/placed-exercise.ts";
import { starterFiles } from "./layout/variant-files.ts";
import { keyOf, testAhead } from "./test-ahead.ts";

/** Fewer are run one by one in less time than it takes to run them together. */
const WORTH_TOGETHER = 4;

interface Setting {
  exercise: Exercise;
  toolchain: Toolchain;
  soFar: ProjectSoFar | null;
}

/** What the solver starts from: the starter, or in a later milestone its own code. */
export function solversStart({ exercise, toolchain, soFar }: Setting): SourceFile[] {
  const { isTestFile } = runtimeFor(toolchain.runtime);
  return (soFar?.solvers ?? starterFiles(exercise, toolchain)).filter(
    ({ path }) => !isTestFile(path) && !suppliesFile(toolchain, path),
  );
}

/** Runs the solver's answer against every step, and each shortcut against its own. */
export async function tryAnswers(
  session: Session,
  setting: Setting,
  run: ExerciseRun,
  { second, shortcuts }: Answered,
): Promise<Pick<LessonRun, "second" | "shortcuts">> {
  const { exercise, toolchain, soFar } = setting;
  const placed = placeGaps(exercise, toolchain);
  const gaps = placed.gaps.map((gap) => ({
    ...gap,
    tolerated: run.steps.find((step) => step.gap === gap.name)?.tolerated,
  }));
  const kept = soFar?.kept ?? [];
  const judge = async (step: string, files: SourceFile[], result?: RunResult): Promise<RunResult> =>
    upToStep({ gaps, kept }, step, result ?? (await session.test(files)), files);

  const trials = shortcuts.map(({ step, code }) => {
    const gap = gaps.find(({ name }) => name === stepId(step - 1));
    const indent = (gap && /^[ \t]*/.exec(codeOf(placed, gap))?.[0]) ?? "";
    return gap && { step: gap.name, quick: true, files: whileOn(placed, gap.name, indented(code, indent)) };
  });
  const together = trials.filter((trial) => trial !== undefined);
  const solved = { files: placed.solution, result: run.solution, kept };
  const isWorthIt = together.length >= WORTH_TOGETHER && run.solution.outcome === "passed";
  const ahead = isWorthIt ? await testAhead(session, together, solved) : undefined;
  async function passes({ step, files }: { step: string; files: SourceFile[] }): Promise<boolean> {
    const early = ahead?.get(keyOf(files));
    if (early && /^(failed|type-error)$/.test((await judge(step, files, early)).outcome)) return false;
    return (await judge(step, files)).outcome === "passed";
  }

  const files = [...solversStart(setting).filter(({ path }) => !second.some((file) => file.path === path)), ...second];
  const whole = [...files, ...exercise.tests, ...supportFiles(toolchain)];
  return {
    second: second.length > 0 ? { files, result: await judge(gaps.at(-1)?.name ?? "", whole) } : null,
    shortcuts: await Array.fromAsync(shortcuts, async (shortcut, index) => {
      const trial = trials[index];
      return { ...shortcut, passes: trial !== undefined && (await passes(trial)) };
    }),
  };
}
