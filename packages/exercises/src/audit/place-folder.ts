import type { Rule, SourceFile, Toolchain } from "@coursewright/contracts";
import { runtimeFor, suppliesFile } from "@coursewright/runtimes";
import type { PlacedGap } from "@coursewright/runtimes/syntax";
import { indented } from "../layout/place-gaps.ts";
import { type PlacedExercise, withEdits } from "../layout/placed-exercise.ts";
import { deriveGaps } from "./derive-gaps.ts";

/** A gap as a course folder records it. */
export interface RecordedGap {
  name: string;
  file: string;
  instruction: string;
  stub?: string | undefined;
  solution?: string | undefined;
  wrong: PlacedGap["wrong"];
  rule?: Rule | null | undefined;
}

export interface ExerciseFolder {
  starter: SourceFile[];
  /** The files that differ from the starter. */
  answers: SourceFile[];
  recorded: RecordedGap[];
  kept?: string[];
}

function withoutComments(files: SourceFile[]): string {
  return files
    .map(({ content }) => content.replace(/^\s*(\/\/|#|--|\{?\/\*|<!--).*$/gm, "").replace(/\s+/g, ""))
    .join("\n");
}

/** Undefined if the record no longer describes the files, as after an edit by hand. */
function placeRecorded(
  recorded: RecordedGap[],
  starter: SourceFile[],
  solution: SourceFile[],
): PlacedExercise["gaps"] | undefined {
  const gaps: PlacedExercise["gaps"] = [];
  for (const { name, file: path, instruction, stub, solution: code, wrong, rule } of recorded) {
    const content = solution.find((file) => file.path === path)?.content ?? "";
    const taken = gaps.filter((gap) => gap.path === path && content.slice(gap.start, gap.end) === code);
    const start = code ? content.indexOf(code, taken.at(-1)?.end) : -1;
    if (!code || stub === undefined || start < 0) return undefined;
    const indent = /^[ \t]*(?=\S)/m.exec(code)?.[0] ?? "";
    gaps.push({
      ...{
        name,
        instruction,
        rule,
        required: true,
        path,
        start,
        end: start + code.length,
        text: indented(stub, indent),
      },
      wrong: wrong.map((answer) => ({ ...answer, code: indented(answer.code, indent) })),
    });
  }
  return gaps.length > 0 && withoutComments(withEdits(solution, gaps)) === withoutComments(starter) ? gaps : undefined;
}

/** `isRecorded` is false when the gaps had to be found by comparing starter and solution. */
export async function placeFolder(
  { starter, answers, recorded, kept = [] }: ExerciseFolder,
  toolchain: Toolchain,
): Promise<{ exercise: PlacedExercise; isRecorded: boolean }> {
  const { name: runtime, isTestFile } = runtimeFor(toolchain.runtime);
  const changed = answers.filter(({ path }) => !isTestFile(path) && !suppliesFile(toolchain, path));
  const solution = [...new Map([...starter, ...changed].map((file) => [file.path, file])).values()];
  const known = placeRecorded(recorded, starter, solution);
  const gaps = known ?? [];
  for (const file of known ? [] : changed.filter(({ path }) => !/\.md$/i.test(path))) {
    gaps.push(...(await deriveGaps(starter.find(({ path }) => path === file.path)?.content ?? "", file)));
  }
  return { exercise: { runtime, starter, solution, gaps, kept }, isRecorded: known !== undefined };
}
