import { isStepId, type Rule, type SourceFile } from "@coursewright/contracts";
import type { Edit, PlacedGap, Span } from "@coursewright/runtimes/syntax";

/** An exercise as the gates see it, whether its gaps were marked or found by comparing starter and solution. */
export interface PlacedExercise {
  runtime: string;
  /** The whole folder, tests included. */
  solution: SourceFile[];
  starter: SourceFile[];
  gaps: (PlacedGap & { rule?: Rule | null | undefined })[];
  /** The names of earlier milestones' tests. */
  kept?: string[];
}

/** Of edits that overlap, the one that starts first is made. */
export function editText(content: string, edits: (Span & { text: string })[]): string {
  let edited = "";
  let position = 0;
  for (const { start, end, text } of edits.toSorted((a, b) => a.start - b.start)) {
    if (start < position) continue;
    edited += content.slice(position, start) + text;
    position = end;
  }
  return edited + content.slice(position);
}

export function withEdits(files: SourceFile[], edits: Edit[]): SourceFile[] {
  return files.map(({ path, content }) => ({
    path,
    content: editText(
      content,
      edits.filter((edit) => edit.path === path),
    ),
  }));
}

/** The edits that open the gaps of the steps after this one. A gap that is no step's has none. */
export function laterSteps({ gaps }: PlacedExercise, name: string): Edit[] {
  return isStepId(name) ? gaps.slice(gaps.findIndex((gap) => gap.name === name) + 1) : [];
}

/** The solution, or with `answer` in this gap. If the gap is a step's, those of the later steps are open. */
export function whileOn(exercise: PlacedExercise, name: string, answer?: string): SourceFile[] {
  const own = exercise.gaps.flatMap((gap) =>
    gap.name === name && answer !== undefined ? { ...gap, text: answer } : [],
  );
  return withEdits(exercise.solution, [...own, ...laterSteps(exercise, name)]);
}

export function codeOf({ solution }: Pick<PlacedExercise, "solution">, { path, start, end }: Edit): string {
  return solution.find((file) => file.path === path)?.content.slice(start, end) ?? "";
}
