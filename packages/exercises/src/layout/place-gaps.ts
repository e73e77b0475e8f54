import type { Exercise, Toolchain } from "@coursewright/contracts";
import { findGaps } from "./find-gaps.ts";
import { dedent, openGap } from "./open-gap.ts";
import type { PlacedExercise } from "./placed-exercise.ts";
import { solutionFiles, starterFiles } from "./variant-files.ts";

/** Code as it stands in a gap whose marker has this indent. */
export function indented(code: string, indent: string): string {
  return dedent(code)
    .map((line) => line && indent + line)
    .join("\n");
}

/** Turns markers into spans of the solution. The exercise must have no `exerciseProblems`. */
export function placeGaps(exercise: Exercise, toolchain: Toolchain): PlacedExercise {
  const placed = exercise.files.flatMap((file) => {
    const { lines, gaps } = findGaps(file);
    const markers = new Set(gaps.flatMap(({ start, end }) => [start, end]));
    const offsetOf = (line: number): number =>
      lines.slice(0, line).reduce((sum, text, index) => (markers.has(index) ? sum : sum + text.length + 1), 0);
    return gaps.flatMap(({ name, start, end, comment }): PlacedExercise["gaps"] => {
      const gap = exercise.gaps.find((candidate) => candidate.name === name);
      if (!gap) return [];
      return [
        {
          name,
          instruction: gap.instruction,
          required: true,
          rule: gap.rule,
          path: file.path,
          start: offsetOf(start),
          end: offsetOf(end) - 1,
          text: openGap(gap, comment).join("\n"),
          wrong: gap.wrong.map(({ code, mistake }) => ({ code: indented(code, comment.indent), mistake })),
        },
      ];
    });
  });
  return {
    runtime: toolchain.runtime,
    solution: solutionFiles(exercise, toolchain),
    starter: starterFiles(exercise, toolchain),
    gaps: exercise.gaps.flatMap(({ name }) => placed.filter((gap) => gap.name === name)),
  };
}
