import type { SourceFile } from "@coursewright/contracts";
import type { Edit, PlacedGap, Span } from "@coursewright/runtimes/syntax";

/** An exercise as the gates see it, whether its gaps were marked or found by comparing starter and solution. */
export interface PlacedExercise {
  runtime: string;
  /** The whole folder, tests included. */
  solution: SourceFile[];
  starter: SourceFile[];
  gaps: PlacedGap[];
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

export function codeOf({ solution }: Pick<PlacedExercise, "solution">, { path, start, end }: Edit): string {
  return solution.find((file) => file.path === path)?.content.slice(start, end) ?? "";
}
