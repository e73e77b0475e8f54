import type { Exercise, Gap, SourceFile, Toolchain } from "@coursewright/contracts";
import { supportFiles } from "@coursewright/runtimes";
import { findGaps } from "./find-gaps.ts";
import { openGap } from "./open-gap.ts";

function withGapsOpen(file: SourceFile, open: Gap[]): SourceFile {
  const { lines, gaps } = findGaps(file);
  for (const { name, start, end, comment } of gaps.toReversed()) {
    const gap = open.find((candidate) => candidate.name === name);
    lines.splice(start, end - start + 1, ...(gap ? openGap(gap, comment) : lines.slice(start + 1, end)));
  }
  return { path: file.path, content: lines.join("\n") };
}

/** The whole folder, with the named gaps open and the rest solved. The exercise must have no `exerciseProblems`. */
export function variantFiles(exercise: Exercise, toolchain: Toolchain, openGaps: string[]): SourceFile[] {
  const open = openGaps.map((name) => {
    const gap = exercise.gaps.find((candidate) => candidate.name === name);
    if (!gap) throw new RangeError(`The exercise has no gap "${name}".`);
    return gap;
  });
  return [...exercise.files.map((file) => withGapsOpen(file, open)), ...exercise.tests, ...supportFiles(toolchain)];
}

export function starterFiles(exercise: Exercise, toolchain: Toolchain): SourceFile[] {
  const names = exercise.gaps.map((gap) => gap.name);
  return variantFiles(exercise, toolchain, names);
}

export function solutionFiles(exercise: Exercise, toolchain: Toolchain): SourceFile[] {
  return variantFiles(exercise, toolchain, []);
}

/** The path of the file that holds a gap. */
export function gapFile(exercise: Exercise, name: string): string {
  const file = exercise.files.find((candidate) => findGaps(candidate).gaps.some((gap) => gap.name === name));
  if (!file) throw new RangeError(`No file marks the gap "${name}".`);
  return file.path;
}

/** The code between each gap's markers. */
export function gapSolutions({ files }: Exercise): { name: string; path: string; code: string }[] {
  return files.flatMap((file) => {
    const { lines, gaps } = findGaps(file);
    return gaps.map(({ name, start, end }) => ({
      name,
      path: file.path,
      code: lines.slice(start + 1, end).join("\n"),
    }));
  });
}

/** The exercise without these gaps: their code is given. */
export function withGapsGiven({ files, tests, gaps }: Exercise, names: string[]): Exercise {
  return {
    tests,
    gaps: gaps.filter(({ name }) => !names.includes(name)),
    files: files.map((file) => {
      const found = findGaps(file);
      const markers = found.gaps.flatMap(({ name, start, end }) => (names.includes(name) ? [start, end] : []));
      return { ...file, content: found.lines.filter((_, index) => !markers.includes(index)).join("\n") };
    }),
  };
}
