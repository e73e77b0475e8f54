import {
  type Answered,
  type Exercise,
  type ExerciseRun,
  type LessonRun,
  type ProjectSoFar,
  type SourceFile,
  stepId,
  type Toolchain,
} from "@coursewright/contracts";
import type { Session } from "@coursewright/isolation";
import { runtimeFor, suppliesFile, supportFiles, upToStep } from "@coursewright/runtimes";
import { indented, placeGaps } from "./layout/place-gaps.ts";
import { codeOf, whileOn } from "./layout/placed-exercise.ts";
import { starterFiles } from "./layout/variant-files.ts";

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
  const judge = async (step: string, files: SourceFile[]): Promise<ExerciseRun["solution"]> =>
    upToStep({ gaps, kept: soFar?.kept ?? [] }, step, await session.test(files), files);

  const files = [...solversStart(setting).filter(({ path }) => !second.some((file) => file.path === path)), ...second];
  const whole = [...files, ...exercise.tests, ...supportFiles(toolchain)];
  return {
    second: second.length > 0 ? { files, result: await judge(gaps.at(-1)?.name ?? "", whole) } : null,
    shortcuts: await Array.fromAsync(shortcuts, async (shortcut) => {
      const gap = gaps.find(({ name }) => name === stepId(shortcut.step - 1));
      if (!gap) return { ...shortcut, passes: false };
      const indent = /^[ \t]*/.exec(codeOf(placed, gap))?.[0] ?? "";
      const result = await judge(gap.name, whileOn(placed, gap.name, indented(shortcut.code, indent)));
      return { ...shortcut, passes: result.outcome === "passed" };
    }),
  };
}
